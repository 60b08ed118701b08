package org.whirlmd.neighbor;

import java.util.Arrays;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Route;

/** Estimates the number density that a typical atom sees, which in a droplet is far above atoms over volume. */
public final class Density {
    private Density() {}

    /** Atoms per volume (per area in 2-D), from how many share a cube of the given side. */
    public static double local(Box box, Atoms atoms, double side) {
        int count = atoms.total();
        if (count == 0) {
            return 1 / box.volume();
        }
        int bits = Math.min(30, 34 - Integer.numberOfLeadingZeros(count));
        int[] buckets = new int[atoms.count()];
        double[] positions = atoms.positions();
        double perSide = 1 / side;
        for (int atom = 0; atom < buckets.length; atom++) {
            long hash = 0;
            for (int axis = 0; axis < box.dimension(); axis++) {
                long cube =
                        (long) Math.floor((positions[3 * atom + axis] - box.lo().get(axis)) * perSide);
                hash = (hash + cube) * 0x9E3779B97F4A7C15L;
                hash ^= hash >>> 32;
            }
            buckets[atom] = (int) ((hash * 0x9E3779B97F4A7C15L) >>> (64 - bits));
        }
        double cubeVolume = 1;
        for (int axis = 0; axis < box.dimension(); axis++) {
            cubeVolume *= box.isPeriodic(axis) ? Math.min(side, box.length(axis)) : side;
        }
        // Different cubes collide in the table a quarter of a time per atom at most; a margin of one covers it.
        double companions = 2.0 * sharingPairs(buckets, 1 << bits, atoms.ranks()) / count - 1;
        return Math.max(count / box.volume(), companions / cubeVolume);
    }

    /** How many pairs of atoms share a bucket. Each process counts in a range of the buckets. */
    private static long sharingPairs(int[] buckets, int bucketCount, Ranks ranks) {
        int each = Math.ceilDiv(bucketCount, ranks.size()), first = each * ranks.rank();
        int[] own = ranks.isAlone()
                ? buckets
                : new Route(
                                ranks,
                                Arrays.stream(buckets)
                                        .map(bucket -> bucket / each)
                                        .toArray())
                        .send(buckets, 1);
        int[] occupancy = new int[each];
        long pairs = 0;
        for (int bucket : own) {
            pairs += occupancy[bucket - first]++;
        }
        return ranks.sum(pairs);
    }
}
