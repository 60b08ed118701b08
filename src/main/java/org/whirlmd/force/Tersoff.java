package org.whirlmd.force;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.differentiation.DerivativeStructure;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * Tersoff's bond-order potential (Phys. Rev. B 37, 6991, 1988; 39, 5566, 1989), {@code tersoff} in scripts:
 *
 * <pre>
 * E_i = 1/2 sum_j fC(r_ij) [A exp(-lambda1 r_ij) - b_ij B exp(-lambda2 r_ij)]     b_ij = (1 + (beta zeta_ij)^n)^(-1 / 2n)
 * zeta_ij = sum_k fC(r_ik) g(theta_jik) exp((lambda3 (r_ij - r_ik))^m)
 * g = gamma [1 + c^2 / d^2 - c^2 / (d^2 + (cos theta - cos theta0)^2)]
 * </pre>
 *
 * where fC falls from 1 to 0 as half a sine wave between R - D and R + D. An entry is m, gamma, lambda3, c, d,
 * cos theta0, n, beta, lambda2, B, R, D, lambda1 and A.
 */
public final class Tersoff extends ThreeBodyPotential {
    private static final int M = 0,
            GAMMA = 1,
            LAMBDA3 = 2,
            C = 3,
            D = 4,
            COSINE = 5,
            N = 6,
            BETA = 7,
            LAMBDA2 = 8,
            B = 9,
            MIDDLE = 10,
            HALF_WIDTH = 11,
            LAMBDA1 = 12,
            A = 13;

    private final double shift;

    public Tersoff() {
        this(0);
    }

    /** The shift is a length added to every distance, which shortens bonds by as much. */
    public Tersoff(double shift) {
        super(Kernels.TERSOFF, A + 1);
        this.shift = shift;
    }

    @Override
    public String style() {
        return "tersoff";
    }

    @Override
    public List<String> arguments() {
        return shift == 0 ? List.of() : List.of("shift", Double.toString(shift));
    }

    @Override
    void check(List<Double> entry) {
        IntStream.rangeClosed(0, A)
                .filter(at -> at != COSINE && at != LAMBDA3)
                .forEach(at -> Require.notNegative(entry.get(at), "Parameter " + (at + 1)));
        Require.notNegative(entry.get(MIDDLE) - entry.get(HALF_WIDTH), "R less D");
        if (entry.get(M) != 1 && entry.get(M) != 3) {
            throw new WhirlException("The exponent m must be 1 or 3, not " + entry.get(M));
        }
    }

    @Override
    double reach(List<Double> entry) {
        return Math.max(0, entry.get(MIDDLE) + entry.get(HALF_WIDTH) - shift);
    }

    @Override
    Curve pair(List<Double> entry, double weight, Units units) {
        double strength = weight * entry.get(A),
                decay = entry.get(LAMBDA1),
                half = entry.get(HALF_WIDTH),
                start = reach(entry) - 2 * half;
        Formula formula = r -> {
            DerivativeStructure repulsion = r.add(shift).multiply(-decay).exp().multiply(strength);
            return r.getValue() <= start
                    ? repulsion
                    : repulsion.multiply(r.subtract(start)
                            .multiply(Math.PI / (2 * half))
                            .cos()
                            .add(1)
                            .divide(2));
        };
        return new FormulaCurve(
                List.of(style(), strength, decay, half, shift), formula, reach(entry), false, List.of(start));
    }

    @Override
    double[] parameters(List<Double> entry, List<Double> mirrored) {
        double[] out = new double[TersoffMixed.PARAMETERS];
        double half = entry.get(HALF_WIDTH), d2 = entry.get(D) * entry.get(D);
        out[TersoffMixed.START] = reach(entry) - 2 * half;
        out[TersoffMixed.END] = reach(entry);
        out[TersoffMixed.WAVE] = half > 0 ? Math.PI / (2 * half) : 0;
        out[TersoffMixed.GAMMA] = entry.get(GAMMA);
        out[TersoffMixed.STIFFNESS] = d2 > 0 ? entry.get(GAMMA) * entry.get(C) * entry.get(C) / d2 : 0;
        out[TersoffMixed.WIDTH2] = d2 > 0 ? d2 : 1;
        out[TersoffMixed.COSINE] = entry.get(COSINE);
        out[TersoffMixed.LAMBDA3] = entry.get(LAMBDA3);
        out[TersoffMixed.CUBIC] = entry.get(M) == 3 ? 1 : 0;
        out[TersoffMixed.POWER] = entry.get(N);
        out[TersoffMixed.BETA] = entry.get(BETA);
        out[TersoffMixed.DECAY] = entry.get(LAMBDA2);
        out[TersoffMixed.ATTRACTION] = entry.get(B) * Math.exp(-entry.get(LAMBDA2) * shift) / 2;
        return out;
    }
}
