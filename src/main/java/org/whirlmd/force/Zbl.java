package org.whirlmd.force;

import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.analysis.differentiation.DerivativeStructure;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;

/**
 * The screened nuclear repulsion of Ziegler, Biersack and Littmark (The Stopping and Range of Ions in Solids, 1985),
 * {@code zbl} in scripts: E = Zi Zj e^2 phi(r / a) / (4 pi eps0 r), with a = 0.4685 Angstrom / (Zi^0.23 + Zj^0.23). A
 * polynomial that starts at an inner distance takes the energy and two derivatives to zero at the cutoff.
 */
public final class Zbl extends AnalyticPotential {
    private static final double[] WEIGHTS = {0.18175, 0.50986, 0.28022, 0.02817},
            RATES = {3.19980, 0.94229, 0.40290, 0.20162};

    private final double inner;

    public Zbl(double inner, double cutoff) {
        super("zbl", cutoff, "Zi", "Zj");
        this.inner = Require.positive(inner, "The inner distance");
        Require.positive(cutoff - inner, "The cutoff less the inner distance");
    }

    @Override
    public List<String> arguments() {
        return List.of(Double.toString(inner), Double.toString(cutoff()));
    }

    /** The repulsion of two atomic numbers, with no polynomial. */
    static Formula unswitched(double first, double second, Units units) {
        double screening = 0.46850 * units.angstrom() / (Math.pow(first, 0.23) + Math.pow(second, 0.23));
        double strength = first * second * units.coulomb() * units.elementaryCharge() * units.elementaryCharge();
        return r -> {
            DerivativeStructure phi = r.multiply(0);
            for (int term = 0; term < WEIGHTS.length; term++) {
                phi = phi.add(r.multiply(-RATES[term] / screening).exp().multiply(WEIGHTS[term]));
            }
            return phi.multiply(strength).divide(r);
        };
    }

    @Override
    protected Formula formula(Pair pair, Units units) {
        Formula bare = unswitched(pair.get(0), pair.get(1), units);
        double[] end = bare.derivatives(cutoff(), 2);
        double width = cutoff() - inner, slope = end[1] * width, bend = end[2] * width * width;
        double cubic = bend / 3 - slope, quartic = slope / 2 - bend / 4;
        return r -> {
            DerivativeStructure t = r.subtract(inner).multiply(r.getValue() > inner ? 1 / width : 0);
            return bare.energy(r)
                    .add(t.pow(3).multiply(t.multiply(quartic).add(cubic)))
                    .subtract(end[0] + cubic + quartic);
        };
    }

    @Override
    protected Optional<Pair> mix(Pair first, Pair second, Mixing rule) {
        return Optional.of(Pair.of(cutoff(), first.get(0), second.get(0)));
    }

    @Override
    protected void check(Pair pair) {
        pair.values().forEach(number -> Require.positive(number, "An atomic number"));
    }

    @Override
    protected List<Double> joints() {
        return List.of(inner);
    }

    @Override
    protected boolean takesCutoffs() {
        return false;
    }
}
