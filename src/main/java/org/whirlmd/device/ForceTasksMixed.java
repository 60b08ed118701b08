package org.whirlmd.device;

import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** What the force tasks of all potentials share. */
final class ForceTasksMixed {
    private ForceTasksMixed() {}

    /** The atom that a thread finishes, or none: the block's first threads take one each, so their accesses are adjacent. */
    static int finisher(int row, int local, int block, int stride, int rowBits) {
        return local < block >> rowBits ? ((row - local) >> rowBits) + local : stride;
    }

    /** Adds up the force columns of an atom's rows, which begin at {@code first}. */
    static void sumRows(int atom, float[] partial, int first, float[] forces, int stride, int rowBits, int features) {
        for (int column = 0; column < Columns.ofPairs(features); column++) {
            float sum = 0;
            for (int share = 0; share < 1 << rowBits; share++) {
                sum += partial[first + ((column * stride + atom) << rowBits) + share];
            }
            forces[column * stride + atom] = sum;
        }
    }

    /** Runs the light passes of a slot, if it has any. */
    static void passLightly(
            int atom,
            double[] motion,
            int[] tags,
            int[] anchors,
            @Fixed int[] sites,
            float[] forces,
            double[] frame,
            int[] grid,
            int[] code,
            IntArray control,
            int slot,
            int stride,
            int passes) {
        if (passes != 0) {
            if (atom < Orders.passed(control, slot)) {
                StageTasksMixed.pass(
                        atom, motion, tags, anchors, sites, forces, frame, grid, code, frame, frame, 0, 0, control,
                        slot, stride, passes);
            }
        }
    }
}
