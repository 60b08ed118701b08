package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.neighbor.Columns.GROUPS;
import static org.whirlmd.neighbor.Columns.ORIGIN;
import static org.whirlmd.neighbor.Columns.SLOT_OF;
import static org.whirlmd.neighbor.Columns.TAGS;
import static org.whirlmd.neighbor.Columns.TYPE;
import static org.whirlmd.neighbor.Frame.ATOMS;

import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Chart;
import org.whirlmd.engine.Companions;
import org.whirlmd.engine.Dispatch;
import org.whirlmd.engine.Parcel;
import org.whirlmd.neighbor.Frame;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * The tasks through which a brick changes its atoms at a list build. The first two, with a scan between them, pack a
 * {@link Dispatch}. The others belong to the sort, which drops leavers and old ghosts and takes in the <i>newcomers</i>.
 *
 * <p>The {@code intake} has an entry for each arrival and then for each ghost: its cell, how many earlier newcomers are
 * bound for that, and its record. After those come the exports, each as its old slot or as -1 less its entry's offset.
 */
final class MigrationTasks {
    /** Offsets in a newcomer's entry. */
    static final int CELL = 0, RANK = 1, RECORD = 2;

    private MigrationTasks() {}

    /** Finds each owned atom's place, and how many numbers it adds to the dispatch. All but those that stay get no cell. */
    static void measureEntries(
            KernelContext context,
            double[] motion,
            int[] tags,
            double[] places,
            int[] cells,
            IntArray counts,
            double[] frame,
            int[] grid,
            double[] chart,
            int[] companions,
            IntArray control,
            int stride,
            int features) {
        int slot = context.globalIdx;
        Orders.acknowledge(control, slot);
        cells[slot] = -1;
        if (slot < grid[ATOMS] * ExchangeTasksMixed.isOwned(slot, tags, stride, features)) {
            int leader = slot;
            if ((features & Frame.LINKED) != 0) {
                leader = tags[SLOT_OF * stride + Companions.leader(tags[ORIGIN * stride + slot], companions)];
            }
            for (int axis = 0; axis < 3; axis++) {
                double place = place(axis, leader, motion, frame, chart, stride);
                places[axis * stride + slot] = place;
                if (leader != slot) {
                    if (Chart.apart(axis, place(axis, slot, motion, frame, chart, stride), place, chart)
                            > chart[Chart.SPREAD + axis]) {
                        control.set(Control.INCOMPLETE, 1);
                    }
                }
            }
            double a = places[slot], b = places[stride + slot], c = places[2 * stride + slot];
            int numbers = 0;
            if (Chart.isOwn(a, b, c, chart) == 0) {
                numbers = Dispatch.RECORD + control.get(Control.COLUMNS) + TAGS + 3;
                context.atomicAdd(control, Control.LEAVERS, 1);
            } else {
                cells[slot] = 0;
                int others = layersReached(0, a, chart) * layersReached(1, b, chart) * layersReached(2, c, chart) - 1;
                numbers = others * (Dispatch.RECORD + Cargo.GHOST_WIDTH);
            }
            counts.set(slot, numbers);
        }
    }

    /** Writes the dispatch, but only if all of it fits. */
    static void packEntries(
            DoubleArray dispatch,
            double[] motion,
            int[] tags,
            double[] places,
            int[] offsets,
            int[] blockOffsets,
            IntArray total,
            int[] grid,
            double[] chart,
            IntArray control,
            int stride,
            int room,
            int blocks) {
        for (@Parallel int slot = 0; slot < blocks * BLOCK; slot++) {
            if (slot == 0) {
                control.set(Control.DISPATCHED, total.get(0));
            }
            int fits = total.get(0) > room ? 0 : 1;
            if (slot < grid[ATOMS] * fits * ExchangeTasksMixed.isOwned(slot, tags, stride, Frame.GHOSTS)) {
                double a = places[slot], b = places[stride + slot], c = places[2 * stride + slot];
                int at = SortTasks.start(slot, offsets, blockOffsets);
                if (Chart.isOwn(a, b, c, chart) == 0) {
                    int columns = control.get(Control.COLUMNS), after = at + Dispatch.RECORD + columns + TAGS;
                    pack(
                            dispatch,
                            at,
                            Chart.owner(a, b, c, chart),
                            -1 - slot,
                            slot,
                            motion,
                            columns,
                            tags,
                            TAGS,
                            stride);
                    dispatch.set(after, a);
                    dispatch.set(after + 1, b);
                    dispatch.set(after + 2, c);
                } else {
                    packGhosts(dispatch, at, slot, a, b, c, motion, tags, chart, stride);
                }
            }
        }
    }

    /** Adds the newcomers to the counts of their cells. */
    static void binNewcomers(KernelContext context, DoubleArray intake, IntArray counts, IntArray control) {
        int newcomer = context.globalIdx;
        if (newcomer < control.get(Control.NEWCOMERS) * control.get(Control.SORT)) {
            context.atomicAdd(counts, (int) intake.get(entry(newcomer, control) + CELL), 1);
        }
    }

    /** Puts the newcomers into the spare arrays, after the atoms that stay in each cell, and writes the border. */
    static void scatterNewcomers(
            DoubleArray intake,
            double[] spareMotion,
            int[] spareTags,
            int[] border,
            int[] cells,
            int[] starts,
            int[] offsets,
            int[] blockOffsets,
            IntArray total,
            int[] grid,
            IntArray control,
            int stride,
            int columns,
            int blocks) {
        for (@Parallel int index = 0; index < blocks * BLOCK; index++) {
            int sorting = SortTasks.sorting(control), newcomers = control.get(Control.NEWCOMERS);
            int exports = control.get(Control.EXPORTS), ghost = index - control.get(Control.ARRIVALS);
            if (index < sorting) {
                grid[ATOMS] = total.get(0);
                control.set(Control.OWNED, total.get(0));
                control.set(Control.PAIRED, total.get(0));
            }
            if (index < newcomers * sorting) {
                int at = entry(index, control);
                int slot = target(-1 - at, intake, cells, starts, offsets, blockOffsets, grid, control, stride);
                int given = ghost < 0 ? control.get(Control.COLUMNS) : Parcel.POSITIONS;
                for (int column = 0; column < columns; column++) {
                    spareMotion[column * stride + slot] = 0;
                }
                for (int column = 0; column < given; column++) {
                    spareMotion[column * stride + slot] = intake.get(at + RECORD + column);
                }
                spareTags[ORIGIN * stride + slot] = (int) intake.get(at + RECORD + given + ORIGIN);
                spareTags[TYPE * stride + slot] = (int) intake.get(at + RECORD + given + TYPE);
                if (ghost < 0) {
                    spareTags[GROUPS * stride + slot] = (int) intake.get(at + RECORD + given + GROUPS);
                } else {
                    spareTags[GROUPS * stride + slot] = 0;
                    border[exports + ghost] = slot;
                }
            }
            if (index < exports * sorting) {
                int source = (int) intake.get(entry(newcomers, control) + index);
                border[index] = target(source, intake, cells, starts, offsets, blockOffsets, grid, control, stride);
            }
        }
    }

    /** After a sort, checks that the owned atoms have all their partners. */
    static void findPartners(int[] tags, int[] companions, int[] grid, IntArray control, int stride, int blocks) {
        for (@Parallel int slot = 0; slot < blocks * BLOCK; slot++) {
            if (slot
                    < grid[ATOMS]
                            * SortTasks.sorting(control)
                            * ExchangeTasksMixed.isOwned(slot, tags, stride, Frame.GHOSTS)) {
                if (Companions.missing(
                                tags[ORIGIN * stride + slot], companions, tags, SLOT_OF * stride, tags, grid[ATOMS])
                        != 0) {
                    control.set(Control.INCOMPLETE, 1);
                }
            }
        }
    }

    /** Where a newcomer's entry begins. */
    static int entry(int newcomer, IntArray control) {
        int arrivals = Math.min(newcomer, control.get(Control.ARRIVALS));
        return RECORD * newcomer
                + (control.get(Control.COLUMNS) + TAGS) * arrivals
                + Cargo.GHOST_WIDTH * (newcomer - arrivals);
    }

    /** The new slot of an atom that is named as the exports are. */
    private static int target(
            int source,
            DoubleArray intake,
            int[] cells,
            int[] starts,
            int[] offsets,
            int[] blockOffsets,
            int[] grid,
            IntArray control,
            int stride) {
        int cell = cells[Math.max(0, source)], after = source, later = 0;
        if (source < 0) {
            cell = (int) intake.get(CELL - 1 - source);
            later = (int) intake.get(RANK - 1 - source);
            after = stride;
        }
        return SortTasks.start(cell, offsets, blockOffsets)
                + SortTasks.rank(after, cell, cells, starts, grid, control)
                + later;
    }

    private static int layersReached(int axis, double place, double[] chart) {
        int first = Chart.firstReached(axis, place, chart);
        return Chart.endReached(axis, place, first, chart) - first;
    }

    private static void packGhosts(
            DoubleArray dispatch,
            int from,
            int slot,
            double a,
            double b,
            double c,
            double[] motion,
            int[] tags,
            double[] chart,
            int stride) {
        int firstX = Chart.firstReached(0, a, chart), endX = Chart.endReached(0, a, firstX, chart);
        int firstY = Chart.firstReached(1, b, chart), endY = Chart.endReached(1, b, firstY, chart);
        int firstZ = Chart.firstReached(2, c, chart), endZ = Chart.endReached(2, c, firstZ, chart);
        int at = from;
        for (int z = firstZ; z < endZ; z++) {
            for (int y = firstY; y < endY; y++) {
                for (int x = firstX; x < endX; x++) {
                    int rank = Chart.rank(x, y, z, chart);
                    if (rank != (int) chart[Chart.RANK]) {
                        pack(dispatch, at, rank, slot, slot, motion, Parcel.POSITIONS, tags, TYPE + 1, stride);
                        at += Dispatch.RECORD + Cargo.GHOST_WIDTH;
                    }
                }
            }
        }
    }

    private static double place(int axis, int slot, double[] motion, double[] frame, double[] chart, int stride) {
        return Chart.place(axis, motion[slot], motion[stride + slot], motion[2 * stride + slot], frame, chart);
    }

    private static void pack(
            DoubleArray dispatch,
            int at,
            int rank,
            int label,
            int slot,
            double[] motion,
            int columns,
            int[] tags,
            int tagColumns,
            int stride) {
        dispatch.set(at + Dispatch.RANK, rank);
        dispatch.set(at + Dispatch.SLOT, label);
        for (int column = 0; column < columns; column++) {
            dispatch.set(at + Dispatch.RECORD + column, motion[column * stride + slot]);
        }
        for (int column = 0; column < tagColumns; column++) {
            dispatch.set(at + Dispatch.RECORD + columns + column, tags[column * stride + slot]);
        }
    }
}
