package org.whirlmd.force;

import java.util.Optional;
import org.whirlmd.model.Units;

/** A bounded repulsion that pushes overlapping atoms apart, {@code soft} in scripts: E = A [1 + cos(pi r / cutoff)]. */
public final class Soft extends AnalyticPotential {
    public Soft(double cutoff) {
        super("soft", cutoff, "A");
    }

    @Override
    protected Formula formula(Pair pair, Units units) {
        return r -> r.multiply(Math.PI / pair.cutoff()).cos().add(1).multiply(pair.get(0));
    }

    @Override
    protected Optional<Pair> mix(Pair first, Pair second, Mixing rule) {
        return Optional.of(
                Pair.of(rule.length(first.cutoff(), second.cutoff()), Math.sqrt(first.get(0) * second.get(0))));
    }
}
