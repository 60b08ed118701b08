package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.device.Control.HOP;
import static org.whirlmd.device.Control.JUMPED;
import static org.whirlmd.device.Control.OVERFLOW;
import static org.whirlmd.device.Control.SORT;
import static org.whirlmd.neighbor.Frame.ATOMS;
import static org.whirlmd.neighbor.Frame.CELLS;

import org.whirlmd.neighbor.Cells;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Rows;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * The tasks of a list rebuild that do not depend on precision: a stable counting sort by cell, and the repacking of
 * host-built lists.
 *
 * <p>Here and in every task, the bound of a {@code @Parallel} loop is a product. TornadoVM replaces a bound that is a
 * plain parameter with the launch size, which on CUDA it may take from another task.
 */
final class SortTasks {
    /** Cells that one block scans. */
    static final int SCAN_BITS = 8, SCAN = 1 << SCAN_BITS;

    private SortTasks() {}

    /** Finds each atom's new cell, and counts the atoms of each. A brick drops atoms by giving them a negative one before. */
    static void binAtoms(
            KernelContext context,
            double[] motion,
            int[] anchors,
            int[] cells,
            IntArray counts,
            double[] frame,
            int[] grid,
            IntArray control,
            int stride) {
        int slot = context.globalIdx;
        if (slot < grid[ATOMS] * control.get(SORT) * (cells[slot] < 0 ? 0 : 1)) {
            int oldX = anchors[slot], oldY = anchors[stride + slot], oldZ = anchors[2 * stride + slot];
            Cells.dropAnchor(slot, motion, frame, anchors, stride);
            int jumped = jumped(0, oldX, anchors[slot], grid, control)
                    | jumped(1, oldY, anchors[stride + slot], grid, control)
                    | jumped(2, oldZ, anchors[2 * stride + slot], grid, control);
            if (jumped != 0) {
                control.set(JUMPED, 1);
            }
            int cell = Cells.of(slot, anchors, grid, stride);
            cells[slot] = cell;
            context.atomicAdd(counts, cell, 1);
        }
    }

    private static int jumped(int axis, int before, int after, int[] grid, IntArray control) {
        int apart = Cells.wrap(Cells.along(axis, before, grid) - Cells.along(axis, after, grid), grid[CELLS + axis]);
        return Math.min(apart, grid[CELLS + axis] - apart) > control.get(HOP + axis) ? 1 : 0;
    }

    /**
     * Turns counts into offsets within each block, records each block's total, and clears the counts for the next sort.
     * A thread takes {@code run} counts. Running this again on the totals, with one block, gives the blocks' offsets.
     */
    static void scanCounts(KernelContext context, IntArray counts, int[] offsets, IntArray totals, int run) {
        // A local array must not be passed to another method: TornadoVM would scale its indices as if they were bytes.
        int[] sums = context.allocateIntLocalArray(2 * SCAN);
        int first = context.globalIdx * run, own = SCAN + context.localIdx, total = 0;
        for (int index = first; index < first + run; index++) {
            total += counts.get(index);
        }
        int through = total;
        sums[own - SCAN] = 0;
        for (int distance = 1; distance < SCAN; distance += distance) {
            sums[own] = through;
            context.localBarrier();
            through += sums[own - distance];
            context.localBarrier();
        }
        int offset = through - total;
        for (int index = first; index < first + run; index++) {
            offsets[index] = offset;
            offset += counts.get(index);
            counts.set(index, 0);
        }
        if (own == 2 * SCAN - 1) {
            totals.set(context.groupIdx, through);
        }
    }

    /**
     * Copies each atom to its new slot in the spare arrays. Its rank in its new cell is the number of earlier atoms
     * bound for the same cell, and those all come from the old cells nearby: no atomic hands out slots, so the order is
     * the same in every run.
     */
    static void scatterAtoms(
            double[] motion,
            int[] tags,
            double[] spareMotion,
            int[] spareTags,
            int[] cells,
            int[] starts,
            int[] offsets,
            int[] blockOffsets,
            int[] grid,
            IntArray control,
            int stride,
            int columns,
            int blocks) {
        for (@Parallel int slot = 0; slot < blocks * BLOCK; slot++) {
            if (slot < grid[ATOMS] * sorting(control) * (cells[slot] < 0 ? 0 : 1)) {
                int cell = cells[slot];
                int target = start(cell, offsets, blockOffsets) + rank(slot, cell, cells, starts, grid, control);
                copyAtom(slot, motion, tags, target, spareMotion, spareTags, stride, columns);
            }
        }
    }

    /** How many atoms before an old slot are bound for a cell. */
    static int rank(int slot, int cell, int[] cells, int[] starts, int[] grid, IntArray control) {
        int cellsX = grid[CELLS], cellsY = grid[CELLS + 1], cellsZ = grid[CELLS + 2];
        int row = cell / cellsX, plane = row / cellsY;
        int hopX = control.get(HOP), hopY = control.get(HOP + 1), hopZ = control.get(HOP + 2);
        int firstX = Cells.first(cell - row * cellsX, hopX, cellsX), endX = firstX + Cells.spanned(hopX, cellsX);
        int firstY = Cells.first(row - plane * cellsY, hopY, cellsY), firstZ = Cells.first(plane, hopZ, cellsZ);
        int spanY = Cells.spanned(hopY, cellsY), spanZ = Cells.spanned(hopZ, cellsZ), pieces = endX > cellsX ? 2 : 1;
        int rank = 0;
        for (int piece = 0; piece < pieces; piece++) {
            int fromX = firstX * (1 - piece), toX = Math.min(endX - piece * cellsX, cellsX);
            for (int z = 0; z < spanZ; z++) {
                for (int y = 0; y < spanY; y++) {
                    int near = (Cells.wrap(firstZ + z, cellsZ) * cellsY + Cells.wrap(firstY + y, cellsY)) * cellsX;
                    int end = Math.min(starts[near + toX], slot);
                    for (int other = starts[near + fromX]; other < end; other++) {
                        rank += cells[other] == cell ? 1 : 0;
                    }
                }
            }
        }
        return rank;
    }

    /** Makes the sorted atoms and the new cell starts the live ones. */
    static void adoptOrder(
            double[] motion,
            int[] tags,
            double[] spareMotion,
            int[] spareTags,
            int[] anchors,
            int[] starts,
            int[] offsets,
            int[] blockOffsets,
            double[] frame,
            int[] grid,
            IntArray control,
            int stride,
            int columns,
            int blocks) {
        for (@Parallel int slot = 0; slot < blocks * BLOCK; slot++) {
            int sorting = sorting(control), ends = sorting * (grid[CELLS] * grid[CELLS + 1] * grid[CELLS + 2] + 1);
            for (int cell = slot; cell < ends; cell += stride) {
                starts[cell] = start(cell, offsets, blockOffsets);
            }
            if (slot < grid[ATOMS] * sorting) {
                copyAtom(slot, spareMotion, spareTags, slot, motion, tags, stride, columns);
                Cells.dropAnchor(slot, motion, frame, anchors, stride);
            }
        }
    }

    /** Repacks the staged chunk of a host-built list, with one thread for each row. */
    static void repackChunk(
            int[] chunk,
            int[] grid,
            long[] words,
            int[] lengths,
            IntArray control,
            int rowBits,
            int packing,
            int features,
            int blocks) {
        for (@Parallel int thread = 0; thread < blocks * BLOCK; thread++) {
            int atoms = control.get(Control.CHUNK), index = thread >> rowBits;
            if (index < atoms) {
                int row = (chunk[index] << rowBits) + thread - (index << rowBits), from = chunk[2 * atoms + index];
                int length = Rows.repack(
                        row, chunk, from, from + chunk[atoms + index], grid, words, rowBits, packing, features);
                recordLength(row, length, lengths, grid, control);
            }
        }
    }

    /** A length is recorded even if its row overflows, so that the host knows how much room to make. */
    static void recordLength(int row, int length, int[] lengths, int[] grid, IntArray control) {
        lengths[row] = length;
        if (length > grid[Frame.ROW_CAPACITY]) {
            control.set(OVERFLOW, 1);
        }
    }

    /** 1 if this cycle sorts and every atom can be ranked, else 0. */
    static int sorting(IntArray control) {
        return control.get(SORT) * (1 - control.get(JUMPED));
    }

    /** After both scans, the sum of the counts before one. */
    static int start(int index, int[] offsets, int[] blockOffsets) {
        return blockOffsets[index >> SCAN_BITS] + offsets[index];
    }

    private static void copyAtom(
            int from,
            double[] fromMotion,
            int[] fromTags,
            int to,
            double[] toMotion,
            int[] toTags,
            int stride,
            int columns) {
        for (int column = 0; column < columns; column++) {
            toMotion[column * stride + to] = fromMotion[column * stride + from];
        }
        for (int column = 0; column < Columns.TAGS; column++) {
            toTags[column * stride + to] = fromTags[column * stride + from];
        }
    }
}
