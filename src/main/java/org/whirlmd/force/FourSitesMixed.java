package org.whirlmd.force;

import org.whirlmd.neighbor.Cells;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.LinksMixed;

/**
 * The kernel bodies for {@link FourSites}. An oxygen's call does the work of its hydrogens too. Between the two bodies,
 * three columns of {@code homes} and of {@code held} keep its own site and the force that it had before.
 */
public final class FourSitesMixed {
    public static final int PARAMETERS = 2;

    private static final int WEIGHT = 0, REACH2 = 1;

    private FourSitesMixed() {}

    public static float[] parameters(WaterSites sites) {
        return new float[] {(float) sites.weight(), (float) (sites.reach() * sites.reach())};
    }

    /** Moves an oxygen's site to M, and clears its force. */
    public static void place(
            int slot,
            @Fixed int[] sites,
            int half,
            int[] anchors,
            int[] tags,
            double[] frame,
            int[] grid,
            int[] partners,
            float[] parameters,
            @Fixed int[] homes,
            float[] held,
            float[] forces,
            int stride,
            int features,
            long step) {
        int origin = tags[Columns.ORIGIN * stride + slot];
        if (partners[2 * origin] >= 0) {
            int first = LinksMixed.slotOf(partners[2 * origin], tags, stride),
                    second = LinksMixed.slotOf(partners[2 * origin + 1], tags, stride);
            float weight = parameters[WEIGHT];
            float a = weight * bisector(0, slot, first, second, sites, half, anchors, grid, stride, features);
            float b = weight * bisector(1, slot, first, second, sites, half, anchors, grid, stride, features);
            float c = weight * bisector(2, slot, first, second, sites, half, anchors, grid, stride, features);
            float x = LinksMixed.x(a, b, c, frame, features),
                    y = LinksMixed.y(b, c, frame, features),
                    z = LinksMixed.z(c, frame);
            if (x * x + y * y + z * z > parameters[REACH2]) {
                Frame.fail(FourSites.TORN, origin, step, frame);
            }
            for (int axis = 0; axis < 3; axis++) {
                int site = half + LinksMixed.site(axis, slot, stride, features), own = axis * stride + slot;
                double fraction =
                        (axis == 0 ? a : axis == 1 ? b : c) * (Float.SIZE == Integer.SIZE ? 0x1p-32 : 0x1p-64);
                homes[own] = sites[site];
                sites[site] -= (@Fixed int) (Cells.fixedPoint(fraction) >> (Long.SIZE - Float.SIZE));
                held[own] = forces[own];
                forces[own] = 0;
            }
        }
    }

    /**
     * Adds the results of the pairs of sites, shares the force on M among its molecule, and puts the oxygen's site back.
     *
     * @param paired the force columns of the pairs, with 2^rowBits values for each atom
     */
    public static void spread(
            int slot,
            @Fixed int[] sites,
            int half,
            int[] tags,
            int[] partners,
            float[] parameters,
            @Fixed int[] homes,
            float[] held,
            float[] paired,
            float[] forces,
            int stride,
            int rowBits,
            int features) {
        int origin = tags[Columns.ORIGIN * stride + slot], role = partners[2 * origin];
        for (int column = Columns.ENERGY; column < Columns.ofPairs(features); column++) {
            forces[column * stride + slot] += sum(paired, column * stride + slot, rowBits);
        }
        if (role == WaterSites.OTHER) {
            for (int axis = 0; axis < 3; axis++) {
                forces[axis * stride + slot] += sum(paired, axis * stride + slot, rowBits);
            }
        }
        if (role >= 0) {
            int first = LinksMixed.slotOf(role, tags, stride),
                    second = LinksMixed.slotOf(partners[2 * origin + 1], tags, stride);
            for (int axis = 0; axis < 3; axis++) {
                int column = axis * stride;
                float force = forces[column + slot] + sum(paired, column + slot, rowBits),
                        share = parameters[WEIGHT] * force;
                forces[column + slot] = held[column + slot] + (force - 2 * share);
                forces[column + first] += share + sum(paired, column + first, rowBits);
                forces[column + second] += share + sum(paired, column + second, rowBits);
                sites[half + LinksMixed.site(axis, slot, stride, features)] = homes[column + slot];
            }
        }
    }

    /** Twice the step from the middle of the hydrogens to the oxygen. */
    private static float bisector(
            int axis,
            int slot,
            int first,
            int second,
            @Fixed int[] sites,
            int half,
            int[] anchors,
            int[] grid,
            int stride,
            int features) {
        return LinksMixed.step(axis, slot, first, sites, half, anchors, grid, stride, features)
                + LinksMixed.step(axis, slot, second, sites, half, anchors, grid, stride, features);
    }

    private static float sum(float[] paired, int at, int rowBits) {
        float sum = 0;
        for (int row = 0; row < 1 << rowBits; row++) {
            sum += paired[(at << rowBits) + row];
        }
        return sum;
    }
}
