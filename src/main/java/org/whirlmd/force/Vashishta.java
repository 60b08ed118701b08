package org.whirlmd.force;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.differentiation.DerivativeStructure;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;

/**
 * The potential of Vashishta, Kalia, Rino and Ebbsjo (Phys. Rev. B 41, 12197, 1990), {@code vashishta} in scripts. Each pair,
 * and each two neighbours j and k of an atom i within r0, add
 *
 * <pre>
 * H / r^eta + Zi Zj exp(-r / lambda1) / r - D exp(-r / lambda4) / r^4 - W / r^6, less its tangent at rc
 * B b^2 / (1 + C b^2) exp(gamma / (r_ij - r0)) exp(gamma / (r_ik - r0)),      b = cos theta_jik - cos theta0
 * </pre>
 *
 * An entry is H, eta, Zi, Zj, lambda1, D, lambda4, W, rc, B, gamma, r0, C and cos theta0. A lambda of zero means no screening.
 */
public final class Vashishta extends ThreeBodyPotential {
    private static final int H = 0,
            ETA = 1,
            ZI = 2,
            ZJ = 3,
            LAMBDA1 = 4,
            D = 5,
            LAMBDA4 = 6,
            W = 7,
            CUTOFF = 8,
            B = 9,
            GAMMA = 10,
            R0 = 11,
            C = 12,
            COSINE = 13;

    public Vashishta() {
        super(Kernels.STILLINGER_WEBER | Kernels.SATURATING, COSINE + 1);
    }

    @Override
    public String style() {
        return "vashishta";
    }

    @Override
    public List<String> arguments() {
        return List.of();
    }

    @Override
    void check(List<Double> entry) {
        IntStream.range(0, COSINE)
                .filter(at -> at != ZI && at != ZJ)
                .forEach(at -> Require.notNegative(entry.get(at), "Parameter " + (at + 1)));
    }

    @Override
    double reach(List<Double> entry) {
        return entry.get(R0);
    }

    @Override
    double reach(int i, int k) {
        return reach(entry(i, k, k));
    }

    @Override
    Curve pair(List<Double> entry, double weight, Units units) {
        double charges = units.coulomb() * (entry.get(ZI) * entry.get(ZJ)), cutoff = entry.get(CUTOFF);
        Formula bare = r -> r.pow(-entry.get(ETA))
                .multiply(entry.get(H))
                .add(screened(r, entry.get(LAMBDA1)).divide(r).multiply(charges))
                .subtract(screened(r, entry.get(LAMBDA4)).multiply(r.pow(-4)).multiply(entry.get(D)))
                .subtract(r.pow(-6).multiply(entry.get(W)))
                .multiply(weight);
        double slope = cutoff > 0 ? bare.derivatives(cutoff, 1)[1] : 0;
        return new FormulaCurve(
                List.of(style(), weight, charges, entry.subList(H, ZI), entry.subList(LAMBDA1, CUTOFF)),
                r -> bare.energy(r).subtract(r.multiply(slope)),
                cutoff,
                true,
                List.of());
    }

    private static DerivativeStructure screened(DerivativeStructure distance, double length) {
        return distance.multiply(length == 0 ? 0 : -1 / length).exp();
    }

    /** The two orders of j and k are one triplet, so they get the mean of their parameters. */
    @Override
    double[] parameters(List<Double> entry, List<Double> mirrored) {
        double[] out = new double[StillingerWeberMixed.PARAMETERS];
        out[StillingerWeberMixed.END] = entry.get(R0);
        out[StillingerWeberMixed.RANGE] = entry.get(GAMMA);
        out[StillingerWeberMixed.STRENGTH] = (entry.get(B) + mirrored.get(B)) / 2;
        out[StillingerWeberMixed.COSINE] = (entry.get(COSINE) + mirrored.get(COSINE)) / 2;
        out[StillingerWeberMixed.SATURATION] = (entry.get(C) + mirrored.get(C)) / 2;
        return out;
    }
}
