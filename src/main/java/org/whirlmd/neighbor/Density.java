package org.whirlmd.neighbor;

import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;

/** Estimates the number density that a typical atom sees, which in a droplet is far above atoms over volume. */
public final class Density {
    private Density() {}

    /** Atoms per volume (per area in 2-D), from how many share a cube of the given side. */
    public static double local(Box box, Atoms atoms, double side) {
        int count = atoms.count();
        if (count == 0) {
            return 1 / box.volume();
        }
        int bits = Math.min(30, 34 - Integer.numberOfLeadingZeros(count));
        int[] occupancy = new int[1 << bits];
        double[] positions = atoms.positions();
        double perSide = 1 / side;
        long sharingPairs = 0;
        for (int atom = 0; atom < count; atom++) {
            long hash = 0;
            for (int axis = 0; axis < box.dimension(); axis++) {
                long cube =
                        (long) Math.floor((positions[3 * atom + axis] - box.lo().get(axis)) * perSide);
                hash = (hash + cube) * 0x9E3779B97F4A7C15L;
                hash ^= hash >>> 32;
            }
            sharingPairs += occupancy[(int) ((hash * 0x9E3779B97F4A7C15L) >>> (64 - bits))]++;
        }
        double cubeVolume = 1;
        for (int axis = 0; axis < box.dimension(); axis++) {
            cubeVolume *= box.isPeriodic(axis) ? Math.min(side, box.length(axis)) : side;
        }
        // Different cubes collide in the table a quarter of a time per atom at most; a margin of one covers it.
        double companions = 2.0 * sharingPairs / count - 1;
        return Math.max(count / box.volume(), companions / cubeVolume);
    }
}
