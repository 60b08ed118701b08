package org.whirlmd.force;

import java.util.List;
import java.util.Optional;
import org.whirlmd.model.Units;

/** The screened Coulomb potential, {@code yukawa} in scripts: E = A exp(-kappa r) / r. A is an energy times a length. */
public final class Yukawa extends AnalyticPotential {
    private final double kappa;

    /** Kappa is the inverse screening length. */
    public Yukawa(double kappa, double cutoff) {
        super("yukawa", cutoff, "A");
        this.kappa = kappa;
    }

    @Override
    public List<String> arguments() {
        return List.of(Double.toString(kappa), Double.toString(cutoff()));
    }

    @Override
    protected Formula formula(Pair pair, Units units) {
        return r -> r.multiply(-kappa).exp().divide(r).multiply(pair.get(0));
    }

    @Override
    protected Optional<Pair> mix(Pair first, Pair second, Mixing rule) {
        return Optional.of(
                Pair.of(rule.length(first.cutoff(), second.cutoff()), Math.sqrt(first.get(0) * second.get(0))));
    }
}
