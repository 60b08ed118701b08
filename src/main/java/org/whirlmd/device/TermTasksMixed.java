package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.device.Control.SITES;

import org.whirlmd.force.EmbeddingMixed;
import org.whirlmd.force.Kernels;
import org.whirlmd.force.TermsMixed;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Tabulated and many-body forces. The tasks that find the forces mirror those of {@link LennardJonesTasksMixed}. */
final class TermTasksMixed {
    private TermTasksMixed() {}

    /** The first pass of a many-body potential, with one thread for each atom, those of a halo included. */
    static void prepareAtoms(
            int[] tags,
            @Fixed int[] sites,
            float[] work,
            long[] words,
            int[] lengths,
            double[] frame,
            int[] grid,
            float[] table,
            IntArray control,
            int[] seat,
            int stride,
            int rowBits,
            int packing,
            int features,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int atom = 0; atom < blocks * BLOCK; atom++) {
            if (Orders.unlessStopped(control, slot, Control.FORCES)
                            * ExchangeTasksMixed.isListed(atom, grid, control, features)
                    != 0) {
                int bonds = TermsMixed.prepare(
                        atom,
                        atom,
                        atom << rowBits,
                        1 << rowBits,
                        sites,
                        Orders.word(control, slot, SITES),
                        tags,
                        words,
                        lengths,
                        frame,
                        grid,
                        table,
                        work,
                        stride,
                        packing,
                        features,
                        DeviceArithmeticMixed.INSTANCE);
                if (bonds > grid[Frame.BOND_ROOM]) {
                    // No atom has changed yet, so the slot can be run again with more room.
                    control.set(Control.STOP, slot);
                    control.set(Control.CROWDED, 1);
                }
            }
        }
    }

    /** The same for embedded atoms alone, with a thread for each row. The rows' densities go to the end of the work array. */
    static void embedRows(
            KernelContext context,
            int[] tags,
            @Fixed int[] sites,
            float[] work,
            long[] words,
            int[] lengths,
            double[] frame,
            int[] grid,
            float[] table,
            IntArray control,
            int[] seat,
            int stride,
            int rowBits,
            int packing,
            int features) {
        int slot = Orders.slot(seat);
        int row = context.globalIdx, partial = TermsMixed.workEnd(grid, stride, features);
        int runs = Orders.unlessStopped(control, slot, Control.FORCES);
        if (runs * ExchangeTasksMixed.isListed(row >> rowBits, grid, control, features) != 0) {
            for (int term = 0; term < Kernels.embeddings(features); term++) {
                work[partial + ((term * stride) << rowBits) + row] = TermsMixed.density(
                        row >> rowBits,
                        term,
                        row,
                        1,
                        sites,
                        Orders.word(control, slot, SITES),
                        tags,
                        words,
                        lengths,
                        frame,
                        grid,
                        table,
                        stride,
                        packing,
                        features,
                        DeviceArithmeticMixed.INSTANCE);
            }
        }
        context.globalBarrier();
        int atom = ForceTasksMixed.finisher(row, context.localIdx, context.localGroupSizeX, stride, rowBits);
        if (runs * ExchangeTasksMixed.isListed(atom, grid, control, features) != 0) {
            int type = TermsMixed.type(tags, atom, stride, features), types = TermsMixed.types(grid, features);
            for (int term = 0; term < Kernels.embeddings(features); term++) {
                // Sharing this sum with sumRows would take forceRows past the limit on inlining.
                float density = 0;
                for (int share = 0; share < 1 << rowBits; share++) {
                    density += work[partial + ((term * stride + atom) << rowBits) + share];
                }
                EmbeddingMixed.embed(density, term, type, types, table, work, atom, stride);
            }
        }
    }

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
            float[] table,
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
                TermsMixed.force(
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
                        table,
                        work,
                        forces,
                        atom,
                        stride,
                        stride,
                        packing,
                        features,
                        DeviceArithmeticMixed.INSTANCE);
                TermsMixed.complete(atom, grid, work, forces, stride, features);
            }
            ForceTasksMixed.passLightly(
                    atom, motion, tags, anchors, sites, forces, frame, grid, code, control, slot, stride, passes);
        }
    }

    /** The rows' sums go to the end of the work array. */
    static void forceRows(
            KernelContext context,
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
            float[] table,
            int[] code,
            IntArray control,
            int[] seat,
            int stride,
            int rowBits,
            int packing,
            int features,
            int passes) {
        int slot = Orders.slot(seat);
        int row = context.globalIdx, partial = TermsMixed.workEnd(grid, stride, features);
        Orders.acknowledge(control, row);
        if (row >> rowBits < Interior.paired(row >> rowBits, lengths, control, slot, stride, rowBits, features)) {
            TermsMixed.force(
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
                    table,
                    work,
                    work,
                    partial + row,
                    stride << rowBits,
                    stride,
                    packing,
                    features,
                    DeviceArithmeticMixed.INSTANCE);
        }
        context.globalBarrier();
        int atom = ForceTasksMixed.finisher(row, context.localIdx, context.localGroupSizeX, stride, rowBits);
        if (atom < Interior.paired(atom, lengths, control, slot, stride, rowBits, features)) {
            ForceTasksMixed.sumRows(atom, work, partial, forces, stride, rowBits, features);
            TermsMixed.complete(atom, grid, work, forces, stride, features);
        }
        ForceTasksMixed.passLightly(
                atom, motion, tags, anchors, sites, forces, frame, grid, code, control, slot, stride, passes);
    }
}
