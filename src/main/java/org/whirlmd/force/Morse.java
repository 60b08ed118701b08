package org.whirlmd.force;

import org.whirlmd.model.Units;

/**
 * The Morse potential, {@code morse} in scripts: E = D0 [exp(-2 alpha (r - r0)) - 2 exp(-alpha (r - r0))]. D0 is an
 * energy, alpha an inverse length and r0 a length.
 */
public final class Morse extends AnalyticPotential {
    public Morse(double cutoff) {
        super("morse", cutoff, "D0", "alpha", "r0");
    }

    @Override
    protected Formula formula(Pair pair, Units units) {
        double depth = pair.get(0), alpha = pair.get(1), r0 = pair.get(2);
        return r -> {
            var decay = r.subtract(r0).multiply(-alpha).exp();
            return decay.multiply(decay.subtract(2)).multiply(depth);
        };
    }
}
