package org.whirlmd.device;

import java.util.OptionalInt;
import org.whirlmd.engine.Setup;
import org.whirlmd.neighbor.Rows;

/**
 * What a set of device buffers and compiled kernels is made for. Everything else lives in arrays, and changes freely.
 *
 * @param stride room for atoms, a whole number of blocks
 * @param cellRoom room for cell starts, a whole number of scan blocks
 * @param rowBits 2^rowBits threads share an atom
 * @param perWord list entries in a word
 * @param rowCapacity words in a list row
 */
record Shape(int stride, int cellRoom, int types, int features, int rowBits, int perWord, int rowCapacity) {
    /** Threads that keep a large GPU busy. On an H100, 32,000 atoms run 7% faster with four threads each than eight. */
    private static final int BUSY_THREADS = 150_000;
    /** Room is a multiple of this many atoms and cells, so that small systems share their kernels. */
    private static final int GRAIN = 2048;
    /** A thread with fewer entries than this spends its time on other things. */
    private static final int ENTRIES_PER_THREAD = 8;

    /**
     * @param neededWords the longest row that these atoms are known to need, or 0
     */
    static Shape of(Setup setup, int cells, boolean gpu, OptionalInt threadsPerAtom, int neededWords) {
        int atoms = setup.job().atoms().count(), rowBits = 0;
        while (gpu
                && rowBits < 5
                && (long) atoms << (rowBits + 1) <= BUSY_THREADS
                && setup.geometry().expectedNeighbors() >= ENTRIES_PER_THREAD << (rowBits + 1)) {
            rowBits++;
        }
        if (threadsPerAtom.isPresent()) {
            rowBits = Integer.numberOfTrailingZeros(threadsPerAtom.getAsInt());
        }
        int stride = Setup.stride(Math.ceilDiv(Math.max(1L, atoms), GRAIN) * GRAIN);
        int perWord = Rows.entriesPerWord((long) stride << setup.geometry().copyBits());
        int capacity = Math.max(setup.rowCapacity(1 << rowBits, perWord), Rows.grown(neededWords));
        int cellRoom = Math.ceilDiv(cells + 1, GRAIN) * GRAIN;
        return new Shape(stride, cellRoom, setup.job().pairs().types(), setup.features(), rowBits, perWord, capacity);
    }

    /** This shape with some room to spare, so that a system that changes a little compiles nothing again. */
    Shape roomy() {
        int spareCells = Math.ceilDiv(cellRoom / 2, GRAIN) * GRAIN;
        return new Shape(stride, cellRoom + spareCells, types, features, rowBits, perWord, rowCapacity + 1);
    }

    /** Whether kernels compiled for this shape give the same results as those for the other would. */
    boolean serves(Shape other) {
        return stride >= other.stride
                && stride / 2 <= other.stride
                && cellRoom >= other.cellRoom
                && types >= other.types
                && features == other.features
                && rowBits == other.rowBits
                && perWord <= other.perWord
                && rowCapacity >= other.rowCapacity;
    }

    int rows() {
        return stride << rowBits;
    }
}
