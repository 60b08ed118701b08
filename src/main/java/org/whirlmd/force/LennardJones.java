package org.whirlmd.force;

import java.util.Optional;
import org.apache.commons.math3.analysis.differentiation.DerivativeStructure;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;

/**
 * The truncated Lennard-Jones potential, {@code lj/cut} in scripts: E = 4 epsilon [(sigma / r)^12 - (sigma / r)^6].
 * Epsilon is an energy and sigma a length. It mixes. On its own it runs in closed form, and not from a table.
 */
public final class LennardJones extends AnalyticPotential {
    public LennardJones(double cutoff) {
        super("lj/cut", cutoff, "epsilon", "sigma");
    }

    static Formula formula(double epsilon, double sigma) {
        return r -> {
            DerivativeStructure ratio6 = r.reciprocal().multiply(sigma).pow(6);
            return epsilon == 0
                    ? r.multiply(0)
                    : ratio6.multiply(ratio6.subtract(1)).multiply(4 * epsilon);
        };
    }

    /** Mixes the cutoff, and the first two coefficients as epsilon and sigma. */
    static Pair mixed(Pair first, Pair second, Mixing rule) {
        return Pair.of(
                rule.length(first.cutoff(), second.cutoff()),
                rule.energy(first.get(0), second.get(0), first.get(1), second.get(1)),
                rule.length(first.get(1), second.get(1)));
    }

    @Override
    protected Formula formula(Pair pair, Units units) {
        return formula(pair.get(0), pair.get(1));
    }

    @Override
    protected Optional<Pair> mix(Pair first, Pair second, Mixing rule) {
        return Optional.of(mixed(first, second, rule));
    }

    @Override
    protected void check(Pair pair) {
        Require.notNegative(pair.get(1), "Sigma");
    }

    @Override
    protected boolean hasTail() {
        return true;
    }

    /**
     * {@inheritDoc}
     *
     * @hidden
     */
    @Override
    public LennardJonesTable interactions(int types, Units units) {
        return interactions(types, units, TypePairs.ALL);
    }

    @Override
    LennardJonesTable interactions(int types, Units units, TypePairs served) {
        requireTypes(types);
        return new LennardJonesTable(
                types,
                TypePairs.list(types, (i, j) -> {
                    Pair pair = served.has(i, j) ? pair(i, j) : Pair.of(0, 0, 0);
                    return new LennardJonesTable.Pair(pair.get(0), pair.get(1), pair.cutoff());
                }),
                isShifted());
    }
}
