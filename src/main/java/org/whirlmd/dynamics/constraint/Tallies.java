package org.whirlmd.dynamics.constraint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Row;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Table;

/**
 * Sums the rows of a table in runs, one for each body. No thread adds more than a few rows: long runs are first summed
 * in pieces, level by level. The order is fixed, so the result does not depend on the back end.
 */
final class Tallies {
    private static final int PIECE = 32;

    /** Each row of {@code spans} has the first row of a run in {@code terms}, and its length. */
    private record Level(Table terms, Table spans, int count) {
        List<Scalar> total(Row row) {
            List<Scalar> span = row.get(spans);
            return row.total(terms, span.get(0), span.get(1));
        }
    }

    private final List<Level> levels = new ArrayList<>();

    /** @param starts where each run begins, and after them the number of rows */
    Tallies(Plan plan, int[] starts, int width) {
        int[] runs = starts;
        while (longest(runs) > PIECE) {
            int[] whole = runs, pieces = new int[runs.length];
            Arrays.setAll(
                    pieces, run -> run == 0 ? 0 : pieces[run - 1] + Math.ceilDiv(whole[run] - whole[run - 1], PIECE));
            IntStream cuts = IntStream.range(0, runs.length - 1)
                    .flatMap(run -> IntStream.iterate(whole[run], at -> at < whole[run + 1], at -> at + PIECE));
            addLevel(
                    plan,
                    IntStream.concat(cuts, IntStream.of(runs[runs.length - 1])).toArray(),
                    width);
            runs = pieces;
        }
        addLevel(plan, runs, width);
    }

    /** The rows that are to be summed. */
    Table terms() {
        return levels.getFirst().terms();
    }

    /** Sums the pieces, once the terms are written. */
    void prepare(Code code) {
        for (int index = 1; index < levels.size(); index++) {
            Level level = levels.get(index - 1);
            Table sums = levels.get(index).terms();
            code.forRows(level.count(), row -> row.set(sums, level.total(row)));
        }
    }

    /** The sums for a body. */
    List<Scalar> total(Row body) {
        return levels.getLast().total(body);
    }

    private void addLevel(Plan plan, int[] starts, int width) {
        int count = starts.length - 1;
        levels.add(new Level(
                plan.table(starts[count], width, (_, _) -> 0),
                plan.table(count, 2, (run, column) -> column == 0 ? starts[run] : starts[run + 1] - starts[run]),
                count));
    }

    private static int longest(int[] starts) {
        return IntStream.range(1, starts.length)
                .map(run -> starts[run] - starts[run - 1])
                .max()
                .orElse(0);
    }
}
