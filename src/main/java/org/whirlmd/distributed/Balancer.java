package org.whirlmd.distributed;

import java.util.Arrays;
import java.util.Set;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Reduction;
import org.whirlmd.execution.Balance;
import org.whirlmd.execution.Partition;

/**
 * Shifts planes until the layers hold equally many atoms. It counts atoms and reads no clock, so runs repeat. Each process
 * brings any of the atoms, and all must make the same calls.
 */
final class Balancer {
    /** Planes end within 2^-16 of an edge of their ideal places, or within a thousandth of a layer of 64. */
    private static final int BISECTIONS = 16;

    private Balancer() {}

    static Partition survey(Bricks bricks, Places places, Communicator world) {
        long[] atoms = new long[world.size()];
        for (int atom = 0; atom < places.count(); atom++) {
            atoms[places.owner(atom, bricks)]++;
        }
        world.allReduce(atoms, atoms.length, Reduction.SUM);
        return new Partition(
                bricks.grid(), bricks.cuts(), Arrays.stream(atoms).boxed().toList());
    }

    /** The planes stay if the imbalance is within the threshold, or would not fall. */
    static Balance shift(Bricks bricks, Places places, Set<Integer> axes, double threshold, Communicator world) {
        Partition before = survey(bricks, places, world);
        if (before.imbalance() <= Math.max(1, threshold)) {
            return new Balance(before, 0, 0);
        }
        int bisections = 0;
        for (int axis = 0; axis < 3; axis++) {
            if (axes.contains(axis) && bricks.layers(axis) > 1) {
                bricks.cut(axis, quantiles(places.along(axis), places.count(), bricks.layers(axis), world));
                bisections += BISECTIONS;
            }
        }
        Partition after = survey(bricks, places, world);
        if (after.mostAtoms() < before.mostAtoms()) {
            return new Balance(after, bisections, before.imbalance());
        }
        for (int axis = 0; axis < 3; axis++) {
            bricks.cut(
                    axis,
                    before.planes().get(axis).stream().mapToDouble(cut -> cut).toArray());
        }
        return new Balance(before, bisections, before.imbalance());
    }

    /** Bisects for all planes at once, which keeps them in order. */
    private static double[] quantiles(double[] fractions, int count, int layers, Communicator world) {
        double[] cuts = new double[layers - 1];
        long[] atoms = new long[layers];
        Arrays.fill(cuts, 0.5);
        for (int round = 0; round < BISECTIONS; round++) {
            Arrays.fill(atoms, 0);
            for (int atom = 0; atom < count; atom++) {
                atoms[Bricks.countUpTo(cuts, 0, cuts.length, fractions[atom])]++;
            }
            world.allReduce(atoms, layers, Reduction.SUM);
            long total = Arrays.stream(atoms).sum(), below = 0;
            for (int cut = 0; cut < cuts.length; cut++) {
                below += atoms[cut];
                cuts[cut] += Math.scalb(0.25, -round) * Long.signum(total * (cut + 1) / layers - below);
            }
        }
        return cuts;
    }
}
