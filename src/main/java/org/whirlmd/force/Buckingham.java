package org.whirlmd.force;

import org.whirlmd.model.Require;
import org.whirlmd.model.Units;

/**
 * Buckingham's potential, {@code buck} in scripts: E = A exp(-r / rho) - C / r^6. A is an energy, rho a length, and C an
 * energy times a length^6.
 */
public final class Buckingham extends AnalyticPotential {
    public Buckingham(double cutoff) {
        super("buck", cutoff, "A", "rho", "C");
    }

    @Override
    protected Formula formula(Pair pair, Units units) {
        return Born.formula(pair.get(0), pair.get(1), 0, pair.get(2), 0);
    }

    @Override
    protected void check(Pair pair) {
        Require.positive(pair.get(1), "Rho");
    }

    @Override
    protected boolean hasTail() {
        return true;
    }
}
