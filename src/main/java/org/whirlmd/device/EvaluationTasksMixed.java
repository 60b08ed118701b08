package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;

import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.SitesMixed;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The tasks that take in a caller's positions and hand out forces, both atom after atom in the caller's order. */
final class EvaluationTasksMixed {
    private EvaluationTasksMixed() {}

    /** Moves all atoms, after the first slot has taken the box. An atom that outruns its list stops the other slots. */
    static void placeAtoms(
            DoubleArray positions,
            double[] motion,
            int[] tags,
            int[] anchors,
            @Fixed int[] sites,
            double[] frame,
            int[] grid,
            IntArray control,
            int stride,
            int blocks) {
        for (@Parallel int slot = 0; slot < blocks * BLOCK; slot++) {
            if (slot < grid[Frame.ATOMS]) {
                int at = 3 * tags[Columns.ORIGIN * stride + slot];
                motion[slot] = positions.get(at);
                motion[stride + slot] = positions.get(at + 1);
                motion[2 * stride + slot] = positions.get(at + 2);
                int site = control.get(Control.HALF) + slot;
                Orders.report(
                        SitesMixed.follow(slot, motion, anchors, frame, grid, sites, site, stride, stride), control, 0);
            }
        }
    }

    static void returnForces(
            FloatArray returned, float[] forces, int[] tags, IntArray control, int stride, int blocks) {
        for (@Parallel int slot = 0; slot < blocks * BLOCK; slot++) {
            if (slot < control.get(Control.OWNED)) {
                int at = 3 * tags[Columns.ORIGIN * stride + slot];
                returned.set(at, forces[slot]);
                returned.set(at + 1, forces[stride + slot]);
                returned.set(at + 2, forces[2 * stride + slot]);
            }
        }
    }
}
