package org.whirlmd.analysis;

import java.util.List;
import java.util.function.IntPredicate;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * The centrosymmetry parameter of Kelchner, Plimpton and Hamilton, Phys. Rev. B 58, 11085 (1998), in length units
 * squared: the sum of the N/2 least |Ri + Rj|^2 over the pairs of an atom's N nearest neighbours. It is 0 for an atom
 * with fewer neighbours within the pair cutoff.
 *
 * @param withAxes adds nine columns: the unit vectors that join the two most symmetric pairs, and their normal
 */
public record Centrosymmetry(Group group, int neighbors, boolean withAxes) implements Quantity {
    public static final int MAX_NEIGHBORS = 256;
    /** A search tries this multiple of the radius that the atom before needed, and only then the whole cutoff. */
    private static final double HEADROOM = 1.2;

    public Centrosymmetry {
        if (Require.between(neighbors, withAxes ? 4 : 2, MAX_NEIGHBORS, "The number of neighbours") % 2 != 0) {
            throw new WhirlException("The number of neighbours must be even, not " + neighbors);
        }
    }

    @Override
    public Layout layout() {
        return Layout.NONE.withAtomValues(withAxes ? 10 : 1);
    }

    @Override
    public double[][] perAtom(Snapshot now) {
        double cutoff = CellGrid.pairCutoff(now, "The centrosymmetry parameter");
        Vicinity near = new Vicinity(now, Atoms.ALL, cutoff);
        double[][] columns = new double[withAxes ? 10 : 1][near.atoms.count()];
        near.grid.parts().forEach(search -> measure(search, near.own(group), cutoff, columns));
        return near.sendHome(columns);
    }

    private void measure(NeighborSearch search, IntPredicate wanted, double cutoff, double[][] columns) {
        int[] nearest = new int[neighbors], best = new int[neighbors / 2];
        double[] arms = new double[3 * neighbors];
        double[] imbalances = new double[neighbors * (neighbors - 1) / 2];
        double radius = cutoff;
        while (search.next()) {
            int atom = search.atom();
            if (!wanted.test(atom)) {
                continue;
            }
            int found = search.findAll(radius);
            found = found < neighbors && radius < cutoff ? search.findAll(cutoff) : found;
            if (found < neighbors) {
                continue;
            }
            selectLeast(search.distancesSquared(), found, nearest);
            radius = Math.min(cutoff, HEADROOM * Math.sqrt(search.distanceSquared(nearest[neighbors - 1])));
            for (int index = 0; index < neighbors; index++) {
                search.separation(nearest[index]).store(arms, index);
            }
            fillImbalances(arms, imbalances);
            selectLeast(imbalances, imbalances.length, best);
            for (int pair : best) {
                columns[0][atom] += imbalances[pair];
            }
            if (withAxes) {
                Vec3 first = axis(arms, best[0]), second = axis(arms, best[1]);
                List<Vec3> axes = List.of(first, second, unit(first.cross(second)));
                for (int part = 0; part < 9; part++) {
                    columns[1 + part][atom] = axes.get(part / 3).get(part % 3);
                }
            }
        }
    }

    /** The pair of neighbours i and j, with j below i, is at i (i - 1) / 2 + j. */
    private void fillImbalances(double[] arms, double[] imbalances) {
        int pair = 0;
        for (int i = 1; i < neighbors; i++) {
            for (int j = 0; j < i; j++) {
                Vec3 sum = Vec3.at(arms, i).plus(Vec3.at(arms, j));
                imbalances[pair++] = sum.dot(sum);
            }
        }
    }

    private static Vec3 axis(double[] arms, int pair) {
        int i = (int) ((1 + Math.sqrt(1 + 8.0 * pair)) / 2);
        return unit(Vec3.at(arms, i).minus(Vec3.at(arms, pair - i * (i - 1) / 2)));
    }

    private static Vec3 unit(Vec3 vector) {
        return vector.norm() > 0 ? vector.times(1 / vector.norm()) : vector;
    }

    /** Fills {@code least} with the indices of the least of the first {@code count} keys, in rising order of key. */
    static void selectLeast(double[] keys, int count, int[] least) {
        int last = least.length - 1;
        for (int index = 0; index < count; index++) {
            double key = keys[index];
            if (index <= last || key < keys[least[last]]) {
                int place = Math.min(index, last);
                for (; place > 0 && keys[least[place - 1]] > key; place--) {
                    least[place] = least[place - 1];
                }
                least[place] = index;
            }
        }
    }
}
