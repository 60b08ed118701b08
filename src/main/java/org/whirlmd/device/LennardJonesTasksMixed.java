package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.device.Control.SITES;

import org.whirlmd.force.LennardJonesMixed;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * Lennard-Jones forces. In a {@link Slot#FUSED} slot a whole step is one task: {@code passes} then has the kinds of pass
 * that follow the forces, which are read from one half of the sites while the new positions go to the other.
 */
final class LennardJonesTasksMixed {
    private LennardJonesTasksMixed() {}

    /** One thread for each atom. */
    static void forceAtoms(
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
            int[] code,
            IntArray control,
            int slot,
            int stride,
            int perWord,
            int features,
            int passes,
            int blocks) {
        for (@Parallel int atom = 0; atom < blocks * BLOCK; atom++) {
            Orders.acknowledge(control, atom);
            if (atom < Orders.forced(control, slot)) {
                LennardJonesMixed.force(
                        atom,
                        atom,
                        1,
                        sites,
                        Orders.word(control, slot, SITES),
                        tags,
                        words,
                        lengths,
                        frame,
                        grid,
                        coefficients,
                        forces,
                        atom,
                        stride,
                        stride,
                        perWord,
                        features,
                        FastReciprocalMixed.INSTANCE);
            }
            if (passes != 0) {
                if (atom < Orders.passed(control, slot)) {
                    StageTasksMixed.pass(
                            atom, motion, tags, anchors, sites, forces, frame, grid, code, frame, 0, 0, control, slot,
                            stride, passes);
                }
            }
        }
    }

    /** 2^rowBits threads for each atom, which keeps a large GPU busy on a small system. */
    static void forceRows(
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
            int[] code,
            IntArray control,
            int slot,
            int stride,
            int rowBits,
            int perWord,
            int features,
            int passes) {
        int row = context.globalIdx, local = context.localIdx, forced = Orders.forced(control, slot);
        Orders.acknowledge(control, row);
        if (row >> rowBits < forced) {
            LennardJonesMixed.force(
                    row >> rowBits,
                    row,
                    1,
                    sites,
                    Orders.word(control, slot, SITES),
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
        int atom = local < context.localGroupSizeX >> rowBits ? ((row - local) >> rowBits) + local : stride;
        if (atom < forced) {
            for (int column = 0;
                    column < ((features & Frame.MEASURED) == 0 ? Columns.ENERGY : Columns.FORCES);
                    column++) {
                float sum = 0;
                for (int share = 0; share < 1 << rowBits; share++) {
                    sum += partial[((column * stride + atom) << rowBits) + share];
                }
                forces[column * stride + atom] = sum;
            }
        }
        if (passes != 0) {
            if (atom < Orders.passed(control, slot)) {
                StageTasksMixed.pass(
                        atom, motion, tags, anchors, sites, forces, frame, grid, code, frame, 0, 0, control, slot,
                        stride, passes);
            }
        }
    }
}
