package org.whirlmd.force;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.differentiation.DerivativeStructure;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;

/**
 * The potential of Stillinger and Weber (Phys. Rev. B 31, 5262, 1985), {@code sw} in scripts. Each pair, and each two
 * neighbours j and k of an atom i, add
 *
 * <pre>
 * A epsilon [B (sigma / r)^p - (sigma / r)^q] exp(sigma / (r - a sigma))
 * lambda epsilon (cos theta_jik - cos theta0)^2 exp(gamma sigma / (r_ij - a sigma)) exp(gamma sigma / (r_ik - a sigma))
 * </pre>
 *
 * An entry is epsilon, sigma, a, lambda, gamma, cos theta0, A, B, p, q and tol. A positive tol ends a bond where its
 * exponentials fall below tol.
 */
public final class StillingerWeber extends ThreeBodyPotential {
    private static final int EPSILON = 0,
            SIGMA = 1,
            CUT = 2,
            LAMBDA = 3,
            GAMMA = 4,
            COSINE = 5,
            A = 6,
            B = 7,
            P = 8,
            Q = 9,
            TOL = 10;

    /** Below the rounding of double precision. In warm silicon it spares half the bonds to second neighbours. */
    private static final double LEAST_TOL = 1e-17;

    public StillingerWeber() {
        this(true);
    }

    /** Without the three-body part, this is a pair potential. */
    public StillingerWeber(boolean threeBody) {
        super(threeBody ? Kernels.STILLINGER_WEBER : 0, TOL + 1);
    }

    @Override
    public String style() {
        return "sw";
    }

    @Override
    public List<String> arguments() {
        return isManyBody() ? List.of() : List.of("threebody", "off");
    }

    @Override
    void check(List<Double> entry) {
        IntStream.rangeClosed(0, TOL)
                .filter(at -> at != COSINE)
                .forEach(at -> Require.notNegative(entry.get(at), "Parameter " + (at + 1)));
    }

    @Override
    double reach(List<Double> entry) {
        double tolerance = Math.clamp(entry.get(TOL), LEAST_TOL, 0.01);
        return entry.get(SIGMA) * (entry.get(CUT) + Math.min(entry.get(GAMMA), 1) / Math.log(tolerance));
    }

    @Override
    double reach(int i, int k) {
        return reach(entry(i, k, k));
    }

    @Override
    Curve pair(List<Double> entry, double weight, Units units) {
        double strength = weight * entry.get(A) * entry.get(EPSILON),
                sigma = entry.get(SIGMA),
                end = entry.get(CUT) * sigma;
        double b = entry.get(B), p = entry.get(P), q = entry.get(Q);
        Formula formula = r -> {
            DerivativeStructure ratio = r.reciprocal().multiply(sigma);
            return ratio.pow(p)
                    .multiply(b)
                    .subtract(ratio.pow(q))
                    .multiply(r.subtract(end).reciprocal().multiply(sigma).exp())
                    .multiply(strength);
        };
        return new FormulaCurve(
                List.of(style(), strength, sigma, end, b, p, q), formula, Math.max(0, reach(entry)), false, List.of());
    }

    /** The two orders of j and k are one triplet, so they get the mean of their parameters. */
    @Override
    double[] parameters(List<Double> entry, List<Double> mirrored) {
        double[] out = new double[StillingerWeberMixed.PARAMETERS];
        out[StillingerWeberMixed.END] = entry.get(CUT) * entry.get(SIGMA);
        out[StillingerWeberMixed.RANGE] = entry.get(GAMMA) * entry.get(SIGMA);
        out[StillingerWeberMixed.STRENGTH] =
                (entry.get(LAMBDA) * entry.get(EPSILON) + mirrored.get(LAMBDA) * mirrored.get(EPSILON)) / 2;
        out[StillingerWeberMixed.COSINE] = (entry.get(COSINE) + mirrored.get(COSINE)) / 2;
        return out;
    }
}
