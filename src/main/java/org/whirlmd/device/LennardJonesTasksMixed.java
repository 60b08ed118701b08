package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.device.Control.SITES;

import org.whirlmd.force.LennardJonesMixed;
import org.whirlmd.neighbor.Fixed;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * Lennard-Jones forces. In a fused {@link Slot} a whole step is one task: {@code passes} then has the kinds of pass
 * that follow the forces, which are read from one half of the sites while the new positions go to the other.
 */
final class LennardJonesTasksMixed {
    private LennardJonesTasksMixed() {}

    /** One thread for each atom. It has no use for the work array that other potentials need. */
    static void forceAtoms(
            float[] work,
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
            int[] seat,
            int stride,
            int packing,
            int features,
            int passes,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int atom = 0; atom < blocks * BLOCK; atom++) {
            Orders.acknowledge(control, atom);
            if (atom < Interior.paired(atom, lengths, control, slot, stride, 0, features)) {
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
                        packing,
                        features,
                        DeviceArithmeticMixed.INSTANCE);
            }
            ForceTasksMixed.passLightly(
                    atom, motion, tags, anchors, sites, forces, frame, grid, code, control, slot, stride, passes);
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
            int[] seat,
            int stride,
            int rowBits,
            int packing,
            int features,
            int passes) {
        int slot = Orders.slot(seat);
        int row = context.globalIdx;
        Orders.acknowledge(control, row);
        if (row >> rowBits < Interior.paired(row >> rowBits, lengths, control, slot, stride, rowBits, features)) {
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
                    packing,
                    features,
                    DeviceArithmeticMixed.INSTANCE);
        }
        context.globalBarrier();
        int atom = ForceTasksMixed.finisher(row, context.localIdx, context.localGroupSizeX, stride, rowBits);
        if (atom < Interior.paired(atom, lengths, control, slot, stride, rowBits, features)) {
            ForceTasksMixed.sumRows(atom, partial, 0, forces, stride, rowBits, features);
        }
        ForceTasksMixed.passLightly(
                atom, motion, tags, anchors, sites, forces, frame, grid, code, control, slot, stride, passes);
    }
}
