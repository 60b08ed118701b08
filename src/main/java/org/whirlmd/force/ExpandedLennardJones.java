package org.whirlmd.force;

import java.util.Optional;
import org.whirlmd.model.Units;

/**
 * Lennard-Jones moved outwards by a length delta, {@code lj/expand} in scripts: E = 4 epsilon [(sigma / (r - delta))^12 -
 * (sigma / (r - delta))^6] for r below the cutoff plus delta. Delta mixes as an arithmetic mean.
 */
public final class ExpandedLennardJones extends AnalyticPotential {
    public ExpandedLennardJones(double cutoff) {
        super("lj/expand", cutoff, "epsilon", "sigma", "delta");
    }

    @Override
    protected Formula formula(Pair pair, Units units) {
        Formula plain = LennardJones.formula(pair.get(0), pair.get(1));
        return r -> plain.energy(r.subtract(pair.get(2)));
    }

    @Override
    protected double reach(Pair pair) {
        return pair.cutoff() + pair.get(2);
    }

    @Override
    protected Optional<Pair> mix(Pair first, Pair second, Mixing rule) {
        Pair plain = LennardJones.mixed(first, second, rule);
        return Optional.of(Pair.of(plain.cutoff(), plain.get(0), plain.get(1), (first.get(2) + second.get(2)) / 2));
    }

    @Override
    protected boolean hasTail() {
        return true;
    }
}
