package org.whirlmd.dynamics.program;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The numbers of a program's tables, column after column. Each of several processes has other rows at each load, so
 * instructions are recorded with the names of columns, and are given their places afterwards.
 */
final class Store {
    /** An instruction that names a column. */
    private record Mention(int at, Table table, int column) {}

    double[] values = {};

    private final List<Table> tables = new ArrayList<>(), ofName = new ArrayList<>();
    private final List<Mention> mentions = new ArrayList<>();
    private final Map<Stage, Set<Table>> written = new HashMap<>();

    Table add(int width) {
        tables.add(new Table(ofName.size(), width));
        ofName.addAll(Collections.nCopies(width, tables.getLast()));
        return tables.getLast();
    }

    /** Notes how a stage that has just been recorded uses the tables. */
    void survey(Stage stage, List<Integer> code) {
        int end = (stage.opcodes() & Op.TABLES) == 0 ? stage.from() : stage.to();
        for (int pass = stage.from(), next; pass < end; pass = next) {
            next = pass + code.get(pass + Op.LENGTH);
            for (int at = pass + Op.BODY; (code.get(pass) & Op.TABLES) != 0 && at < next; at += Op.WIDTH) {
                int op = code.get(at), name = code.get(at + Op.COLUMN);
                if (op == Op.ROW || op == Op.FOLD || op == Op.STORE) {
                    Table table = ofName.get(name);
                    mentions.add(new Mention(at, table, name - table.name));
                    table.readByAtoms |= op == Op.FOLD && code.get(pass + Op.BODY) != Op.ROW;
                    if (op == Op.STORE) {
                        written.computeIfAbsent(stage, _ -> new HashSet<>()).add(table);
                    }
                }
            }
        }
    }

    boolean writes(Stage stage, Table table) {
        return written.getOrDefault(stage, Set.of()).contains(table);
    }

    /** Fills a new array with the tables' entries, and points the code at them. */
    void layOut(int[] code) {
        int length = 0;
        for (Table table : tables) {
            table.first = length;
            length = Math.addExact(length, Math.multiplyExact(table.rows, table.width));
        }
        double[] fresh = new double[length];
        tables.parallelStream().forEach(table -> {
            for (int column = 0; column < table.width; column++) {
                for (int row = 0, start = table.start(column); row < table.rows; row++) {
                    fresh[start + row] = table.entries.at(row, column);
                }
            }
            table.entries = Table.ZEROS;
        });
        values = fresh;
        for (Mention mention : mentions) {
            code[mention.at + Op.COLUMN] =
                    code[mention.at] == Op.ROW ? mention.table.rows : mention.table.start(mention.column);
        }
    }
}
