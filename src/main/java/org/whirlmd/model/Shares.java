package org.whirlmd.model;

import java.util.Arrays;
import java.util.Map;
import java.util.Set;

/**
 * Each atom's share of the energy and the virial, by source and in the order of {@link Atoms}. The atoms of a pair or
 * of a bonded term have equal shares of it. A source that contributes nothing may be absent.
 *
 * @param virials xx, yy, zz, xy, xz, yz for one atom after another
 */
public record Shares(int atoms, Map<Contribution, double[]> energies, Map<Contribution, double[]> virials) {
    public double[] energiesOf(Set<Contribution> sources) {
        return sum(energies, sources, atoms);
    }

    public double[] virialsOf(Set<Contribution> sources) {
        return sum(virials, sources, 6 * atoms);
    }

    private static double[] sum(Map<Contribution, double[]> parts, Set<Contribution> sources, int length) {
        double[] sum = new double[length];
        parts.forEach((source, part) -> {
            if (sources.contains(source)) {
                Arrays.setAll(sum, index -> sum[index] + part[index]);
            }
        });
        return sum;
    }
}
