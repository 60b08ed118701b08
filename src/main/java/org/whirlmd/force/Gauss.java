package org.whirlmd.force;

import java.util.Optional;
import org.whirlmd.model.Units;

/**
 * A Gaussian well, {@code gauss} in scripts: E = -A exp(-B r^2). A is an energy and B an inverse squared length. Widths
 * mix as lengths, and a mixed pair repels if either type does.
 */
public final class Gauss extends AnalyticPotential {
    public Gauss(double cutoff) {
        super("gauss", cutoff, "A", "B");
    }

    @Override
    protected Formula formula(Pair pair, Units units) {
        return r -> r.multiply(r).multiply(-pair.get(1)).exp().multiply(-pair.get(0));
    }

    @Override
    protected Optional<Pair> mix(Pair first, Pair second, Mixing rule) {
        Pair well = LennardJones.mixed(depthAndWidth(first), depthAndWidth(second), rule);
        return Optional.of(Pair.of(
                well.cutoff(),
                first.get(0) < 0 || second.get(0) < 0 ? -well.get(0) : well.get(0),
                (first.get(1) < 0 && second.get(1) < 0 ? -0.5 : 0.5) / (well.get(1) * well.get(1))));
    }

    private static Pair depthAndWidth(Pair pair) {
        return Pair.of(pair.cutoff(), Math.abs(pair.get(0)), Math.sqrt(0.5 / Math.abs(pair.get(1))));
    }
}
