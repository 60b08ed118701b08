package org.whirlmd.dynamics.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sums the rows of a table in runs, one for each aggregate. No thread adds more than a few rows: long runs are first summed
 * in pieces, level by level. The order is fixed, so the result does not depend on the back end.
 */
final class Tallies {
    private static final int PIECE = 32;

    /** Each row of {@code spans} has the first row of a run in {@code terms}, and its length. */
    private record Level(Table terms, Table spans) {
        List<Scalar> total(Row row) {
            List<Scalar> span = row.get(spans);
            return row.total(terms, span.get(0), span.get(1));
        }

        void refill(int[] starts, int runs) {
            terms.refill(starts[starts.length - 1], Table.ZEROS);
            spans.refill(runs, (run, column) -> column == 0 ? starts[run] : starts[run + 1] - starts[run]);
        }
    }

    private final List<Level> levels = new ArrayList<>();

    /** Where each run begins in the last level. */
    private int[] lastStarts = {0};

    /** @param longest no run will have more rows, on any process */
    Tallies(Store store, int longest, int width) {
        levels.add(new Level(store.add(width), store.add(2)));
        for (int length = longest; length > PIECE; length = Math.ceilDiv(length, PIECE)) {
            levels.add(new Level(store.add(width), store.add(2)));
        }
    }

    /**
     * @param starts where each run begins, and after them the number of rows
     * @param totalled how many of the first runs {@link #total} serves
     */
    void refill(int[] starts, int totalled) {
        int[] runs = starts;
        for (Level level : levels.subList(0, levels.size() - 1)) {
            int[] whole = runs, pieces = new int[runs.length];
            Arrays.setAll(
                    pieces, run -> run == 0 ? 0 : pieces[run - 1] + Math.ceilDiv(whole[run] - whole[run - 1], PIECE));
            IntStream cuts = IntStream.range(0, runs.length - 1)
                    .flatMap(run -> IntStream.iterate(whole[run], at -> at < whole[run + 1], at -> at + PIECE));
            level.refill(
                    IntStream.concat(cuts, IntStream.of(runs[runs.length - 1])).toArray(), pieces[runs.length - 1]);
            runs = pieces;
        }
        levels.getLast().refill(runs, totalled);
        lastStarts = runs;
    }

    /** The rows that are to be summed. */
    Table terms() {
        return levels.getFirst().terms;
    }

    /** The rows that {@link #prepare} leaves to be summed: a few for each run. */
    Table pieces() {
        return levels.getLast().terms;
    }

    /** Where a run begins among those, and the one before it ends. */
    int firstPiece(int run) {
        return lastStarts[run];
    }

    /** Sums the pieces, once the terms are written. */
    void prepare(Code code) {
        for (int index = 1; index < levels.size(); index++) {
            Level level = levels.get(index - 1);
            Table sums = levels.get(index).terms;
            code.forRows(level.spans, row -> row.set(sums, level.total(row)));
        }
    }

    List<Scalar> total(Row run) {
        return levels.getLast().total(run);
    }
}
