package demo;

import org.whirlmd.force.AnalyticPotential;
import org.whirlmd.force.Formula;
import org.whirlmd.model.Units;

/** Elastic spheres, whose diameter is the cutoff: E = epsilon (1 - r / cutoff)^(5/2). */
public final class Hertz extends AnalyticPotential {
    public Hertz(double cutoff) {
        super("hertz", cutoff, "epsilon");
    }

    @Override
    protected Formula formula(Pair pair, Units units) {
        return r -> r.divide(-pair.cutoff()).add(1).pow(2.5).multiply(pair.get(0));
    }
}
