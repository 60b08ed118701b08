package org.whirlmd.force;

import java.util.Optional;
import org.apache.commons.math3.analysis.differentiation.DerivativeStructure;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;

/** The 9-6 Lennard-Jones potential, {@code lj96/cut} in scripts: E = 4 epsilon [(sigma / r)^9 - (sigma / r)^6]. It mixes. */
public final class LennardJones96 extends AnalyticPotential {
    public LennardJones96(double cutoff) {
        super("lj96/cut", cutoff, "epsilon", "sigma");
    }

    @Override
    protected Formula formula(Pair pair, Units units) {
        return r -> {
            DerivativeStructure ratio3 = r.reciprocal().multiply(pair.get(1)).pow(3);
            return pair.get(0) == 0
                    ? r.multiply(0)
                    : ratio3.pow(2).multiply(ratio3.subtract(1)).multiply(4 * pair.get(0));
        };
    }

    @Override
    protected Optional<Pair> mix(Pair first, Pair second, Mixing rule) {
        return Optional.of(LennardJones.mixed(first, second, rule));
    }

    @Override
    protected void check(Pair pair) {
        Require.notNegative(pair.get(1), "Sigma");
    }

    @Override
    protected boolean hasTail() {
        return true;
    }
}
