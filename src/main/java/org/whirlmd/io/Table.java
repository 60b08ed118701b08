package org.whirlmd.io;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.whirlmd.model.Ranks;

/** Numbers copied from atoms, row by row, in blocks that threads fill and format on their own. Reused between frames. */
final class Table {
    static final int BLOCK_ROWS = 4096;

    /** Turns the row that starts at an offset into text, with its line end. */
    interface Line {
        void append(StringBuilder text, double[] block, int offset);
    }

    private double[][] blocks = {};
    private int rows;
    private int columns;
    private long firstRow, total;

    /** Makes one row for each of these atoms, to follow those of earlier processes. */
    void fill(Ranks ranks, int[] atoms, List<IntToDoubleFunction> values) {
        long[] starts = ranks.starts(atoms.length);
        firstRow = starts[ranks.rank()];
        total = starts[ranks.size()];
        int count = Math.ceilDiv(atoms.length, BLOCK_ROWS);
        if (atoms.length != rows || values.size() != columns) {
            rows = atoms.length;
            columns = values.size();
            blocks = new double[count][];
            Arrays.parallelSetAll(
                    blocks, block -> new double[columns * Math.min(BLOCK_ROWS, rows - block * BLOCK_ROWS)]);
        }
        IntStream.range(0, count).parallel().forEach(index -> {
            double[] block = blocks[index];
            for (int column = 0; column < columns; column++) {
                IntToDoubleFunction value = values.get(column);
                for (int at = column, row = index * BLOCK_ROWS; at < block.length; at += columns, row++) {
                    block[at] = value.applyAsDouble(atoms[row]);
                }
            }
        });
    }

    /** How many rows all processes have. */
    long total() {
        return total;
    }

    int columns() {
        return columns;
    }

    int blockCount() {
        return blocks.length;
    }

    double[] block(int index) {
        return blocks[index];
    }

    void writeLines(JointOutput file, Line line) {
        file.writeShares(blocks.length, index -> text(blocks[index], line));
    }

    /** The numbers in a block, as far as they lie in a range of all processes' rows. */
    ByteBuffer bytes(int index, long fromRow, long toRow) {
        double[] block = blocks[index];
        long start = firstRow + (long) index * BLOCK_ROWS;
        int from = Math.clamp((fromRow - start) * columns, 0, block.length),
                to = Math.clamp((toRow - start) * columns, 0, block.length);
        ByteBuffer bytes = OutputFile.buffer(Double.BYTES * (to - from));
        bytes.asDoubleBuffer().put(block, from, to - from);
        return bytes.position(bytes.limit());
    }

    private ByteBuffer text(double[] block, Line line) {
        StringBuilder text = new StringBuilder(10 * block.length);
        for (int offset = 0; offset < block.length; offset += columns) {
            line.append(text, block, offset);
        }
        return OutputFile.buffer(text);
    }
}
