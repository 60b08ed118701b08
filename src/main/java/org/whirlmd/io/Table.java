package org.whirlmd.io;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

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

    /** Makes one row for each of these atoms. */
    void fill(int[] atoms, List<IntToDoubleFunction> values) {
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

    int rows() {
        return rows;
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

    void writeLines(OutputFile file, Line line) {
        file.writeBlocks(0, blocks.length, index -> text(blocks[index], line));
    }

    private ByteBuffer text(double[] block, Line line) {
        StringBuilder text = new StringBuilder(10 * block.length);
        for (int offset = 0; offset < block.length; offset += columns) {
            line.append(text, block, offset);
        }
        return OutputFile.buffer(text);
    }
}
