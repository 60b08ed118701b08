package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.device.Control.COPY;
import static org.whirlmd.device.Control.DONE;
import static org.whirlmd.device.Control.GOAL;
import static org.whirlmd.device.Control.HALF_KICKS;
import static org.whirlmd.device.Control.JUMPED;
import static org.whirlmd.device.Control.OVERFLOW;
import static org.whirlmd.device.Control.OWNED;
import static org.whirlmd.device.Control.STALE;
import static org.whirlmd.device.Control.TROUBLE;
import static org.whirlmd.device.Control.WHOLE_STEP;
import static org.whirlmd.neighbor.Frame.ATOMS;

import org.whirlmd.dynamics.SumsMixed;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.engine.Totals;
import org.whirlmd.force.LennardJonesMixed;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Rows;
import org.whirlmd.neighbor.SitesMixed;
import org.whirlmd.neighbor.Verdict;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * The tasks that depend on precision. A whole step is one task: forces are read from one half of the sites while the
 * new positions go to the other. Scalar parameters are compiled in as constants.
 */
final class StepTasksMixed {
    /** How many partial totals go back to the host. */
    static final int PARTS = 64;

    private StepTasksMixed() {}

    /** Writes the sites of freshly sorted atoms, and builds their lists. */
    static void buildLists(
            double[] motion,
            int[] anchors,
            int[] starts,
            @Fixed int[] sites,
            long[] words,
            int[] lengths,
            double[] frame,
            int[] grid,
            IntArray control,
            int stride,
            int rowBits,
            int perWord,
            int features,
            int blocks) {
        for (@Parallel int row = 0; row < blocks * BLOCK; row++) {
            int sorted = 1 - control.get(JUMPED), placed = grid[ATOMS] * sorted * control.get(Control.PLACE);
            if (row < placed) {
                SitesMixed.follow(
                        row,
                        motion,
                        anchors,
                        frame,
                        grid,
                        sites,
                        half(control.get(DONE), stride) + row,
                        stride,
                        stride);
            }
            if (row < Math.min(1, placed)) {
                ExchangeTasksMixed.findHalos(anchors, starts, grid, control, stride);
            }
            if (row < (control.get(OWNED) * sorted * control.get(Control.LIST)) << rowBits) {
                int length = Rows.build(
                        row,
                        Rows.start(row, grid),
                        anchors,
                        starts,
                        frame,
                        grid,
                        words,
                        stride,
                        rowBits,
                        perWord,
                        features);
                SortTasks.recordLength(row, length, lengths, grid, control);
            }
        }
    }

    /** A step with one thread for each atom. It reads the control words at {@code copy}. */
    static void stepAtoms(
            double[] motion,
            int[] tags,
            int[] anchors,
            @Fixed int[] sites,
            float[] forces,
            long[] words,
            int[] lengths,
            double[] frame,
            int[] grid,
            float[] coefficients,
            IntArray control,
            int copy,
            int stride,
            int perWord,
            int features,
            int blocks) {
        for (@Parallel int slot = 0; slot < blocks * BLOCK; slot++) {
            int done = control.get(copy + DONE), going = going(control, copy), halfKicks = halfKicks(control, done);
            if (slot < control.get(OWNED) * going * (halfKicks - 1)) {
                LennardJonesMixed.force(
                        slot,
                        slot,
                        1,
                        sites,
                        half(done, stride),
                        tags,
                        words,
                        lengths,
                        frame,
                        grid,
                        coefficients,
                        forces,
                        slot,
                        stride,
                        stride,
                        perWord,
                        features,
                        FastReciprocalMixed.INSTANCE);
            }
            if (slot < control.get(OWNED) * going) {
                move(slot, done, halfKicks, motion, tags, anchors, sites, forces, frame, grid, control, copy, stride);
            }
            if (slot == 0) {
                handOn(control, copy, going);
            }
        }
    }

    /** A step with 2^rowBits threads for each atom, which keeps a large GPU busy on a small system. */
    static void stepRows(
            KernelContext context,
            float[] partial,
            double[] motion,
            int[] tags,
            int[] anchors,
            @Fixed int[] sites,
            float[] forces,
            long[] words,
            int[] lengths,
            double[] frame,
            int[] grid,
            float[] coefficients,
            IntArray control,
            int copy,
            int stride,
            int rowBits,
            int perWord,
            int features,
            int block) {
        int row = context.globalIdx, local = context.localIdx;
        int done = control.get(copy + DONE), going = going(control, copy), halfKicks = halfKicks(control, done);
        int forced = control.get(OWNED) * going * (halfKicks - 1);
        if (row >> rowBits < forced) {
            LennardJonesMixed.force(
                    row >> rowBits,
                    row,
                    1,
                    sites,
                    half(done, stride),
                    tags,
                    words,
                    lengths,
                    frame,
                    grid,
                    coefficients,
                    partial,
                    row,
                    stride << rowBits,
                    stride,
                    perWord,
                    features,
                    FastReciprocalMixed.INSTANCE);
        }
        context.globalBarrier();
        // The block's first threads finish one atom each, so that their reads and writes are adjacent.
        int slot = local < block >> rowBits ? ((row - local) >> rowBits) + local : stride;
        if (slot < forced) {
            for (int axis = 0; axis < 3; axis++) {
                float sum = 0;
                for (int share = 0; share < 1 << rowBits; share++) {
                    sum += partial[((axis * stride + slot) << rowBits) + share];
                }
                forces[axis * stride + slot] = sum;
            }
        }
        if (slot < control.get(OWNED) * going) {
            move(slot, done, halfKicks, motion, tags, anchors, sites, forces, frame, grid, control, copy, stride);
        }
        if (row == 0) {
            handOn(control, copy, going);
        }
    }

    /** Forces, energies and virials, then the half kick that completes a step if one is due. */
    static void measureAtoms(
            double[] motion,
            int[] tags,
            @Fixed int[] sites,
            float[] forces,
            long[] words,
            int[] lengths,
            double[] frame,
            int[] grid,
            float[] coefficients,
            IntArray control,
            int stride,
            int rowBits,
            int perWord,
            int features,
            int blocks) {
        for (@Parallel int slot = 0; slot < blocks * BLOCK; slot++) {
            if (slot < control.get(OWNED)) {
                LennardJonesMixed.force(
                        slot,
                        slot << rowBits,
                        1 << rowBits,
                        sites,
                        half(control.get(DONE), stride),
                        tags,
                        words,
                        lengths,
                        frame,
                        grid,
                        coefficients,
                        forces,
                        slot,
                        stride,
                        stride,
                        perWord,
                        features | Frame.MEASURED,
                        FastReciprocalMixed.INSTANCE);
            }
            if (slot < control.get(OWNED) * control.get(HALF_KICKS)) {
                advance(slot, 1, 0, motion, tags, forces, frame, grid, stride);
            }
        }
    }

    /** The first round of the reduction: each of {@code threads} sums every so-many-th atom. */
    static void sumAtoms(
            double[] motion,
            int[] tags,
            float[] forces,
            double[] frame,
            IntArray control,
            double[] partial,
            int stride,
            int threads,
            int blocks) {
        for (@Parallel int thread = 0; thread < blocks * BLOCK; thread++) {
            SumsMixed.add(
                    thread, control.get(OWNED), threads, motion, tags, forces, frame, partial, thread, threads, stride);
        }
    }

    /** The second round, which leaves {@link #PARTS} values of each sum. */
    static void sumPartials(double[] partial, DoubleArray sums, int threads, int blocks) {
        for (@Parallel int index = 0; index < blocks * BLOCK; index++) {
            if (index < Totals.SUMS * PARTS) {
                int first = index / PARTS * threads;
                double sum = 0;
                for (int at = first + (index & (PARTS - 1)); at < first + threads; at += PARTS) {
                    sum += partial[at];
                }
                sums.set(index, sum);
            }
        }
    }

    private static void move(
            int slot,
            int done,
            int halfKicks,
            double[] motion,
            int[] tags,
            int[] anchors,
            @Fixed int[] sites,
            float[] forces,
            double[] frame,
            int[] grid,
            IntArray control,
            int copy,
            int stride) {
        advance(slot, halfKicks, 1, motion, tags, forces, frame, grid, stride);
        int verdict = SitesMixed.follow(
                slot, motion, anchors, frame, grid, sites, half(done + 1, stride) + slot, stride, stride);
        if ((verdict & Verdict.STALE) != 0) {
            control.set(COPY - copy + STALE, 1);
        }
        if ((verdict & Verdict.TROUBLE) != 0) {
            control.set(COPY - copy + TROUBLE, 1);
        }
    }

    private static void advance(
            int slot,
            int halfKicks,
            int drifts,
            double[] motion,
            int[] tags,
            float[] forces,
            double[] frame,
            int[] grid,
            int stride) {
        Verlet.advance(
                slot,
                forces[slot],
                forces[stride + slot],
                forces[2 * stride + slot],
                halfKicks,
                drifts,
                motion,
                tags,
                frame,
                grid,
                stride);
    }

    /** 1 if this task is to make a step, else 0. */
    private static int going(IntArray control, int copy) {
        int blocked =
                control.get(copy + STALE) | control.get(copy + TROUBLE) | control.get(JUMPED) | control.get(OVERFLOW);
        return Math.min(1, control.get(GOAL) - control.get(copy + DONE)) * (1 - blocked);
    }

    private static int halfKicks(IntArray control, int done) {
        return done == control.get(WHOLE_STEP) ? 1 : 2;
    }

    /** Passes the count and any stop to the next task. Stops are only ever set, as other threads may set them too. */
    private static void handOn(IntArray control, int copy, int going) {
        control.set(COPY - copy + DONE, control.get(copy + DONE) + going);
        if (control.get(copy + STALE) != 0) {
            control.set(COPY - copy + STALE, 1);
        }
        if (control.get(copy + TROUBLE) != 0) {
            control.set(COPY - copy + TROUBLE, 1);
        }
    }

    /** Where the sites of this step count begin. */
    static int half(int done, int stride) {
        return (done & 1) * 3 * stride;
    }
}
