package org.whirlmd.force;

import org.whirlmd.model.Require;
import org.whirlmd.model.Units;

/**
 * The Born-Mayer-Huggins potential, {@code born} in scripts: E = A exp((sigma - r) / rho) - C / r^6 + D / r^8. A is an
 * energy, and rho and sigma are lengths.
 */
public final class Born extends AnalyticPotential {
    public Born(double cutoff) {
        super("born", cutoff, "A", "rho", "sigma", "C", "D");
    }

    static Formula formula(double a, double rho, double sigma, double c, double d) {
        return r -> r.subtract(sigma)
                .divide(-rho)
                .exp()
                .multiply(a)
                .add(r.pow(-2).multiply(d).subtract(c).multiply(r.pow(-6)));
    }

    @Override
    protected Formula formula(Pair pair, Units units) {
        return formula(pair.get(0), pair.get(1), pair.get(2), pair.get(3), pair.get(4));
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
