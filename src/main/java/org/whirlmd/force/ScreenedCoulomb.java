package org.whirlmd.force;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.analysis.polynomials.PolynomialFunction;
import org.apache.commons.math3.analysis.polynomials.PolynomialsUtils;
import org.apache.commons.math3.special.Gamma;

/**
 * The energy strength q q erfc(alpha r) / r within a cutoff, in the form that closed-form kernels take:
 *
 * <pre>
 * E = strength q q [1 / r - H(u)]        F / r = strength q q [1 / r^3 - G(u)]        u = 2 r^2 / cutoff^2 - 1
 * </pre>
 *
 * H is erf(alpha r) / r. It and G are smooth in r^2, so short polynomials stand in for them.
 *
 * @param terms how many coefficients each polynomial has in single precision; double takes twice as many
 * @hidden
 */
public record ScreenedCoulomb(double strength, double alpha, double cutoff, int terms) {
    /** Offsets in {@link #coefficients}. G and then H follow, highest power first. */
    public static final int STRENGTH = 0, CUTOFF2 = 1, SCALE = 2, POLYNOMIALS = 3;

    /** The bound on a polynomial's error, as a part of its value at r = 0. */
    static final double TOLERANCE = 4e-7;

    private static final int MOST_TERMS = 18, NODES = 64;

    /** Empty if the cutoff is so many screening lengths that the polynomials would be long. */
    static Optional<ScreenedCoulomb> fit(double strength, double alpha, double cutoff) {
        if (alpha == 0) {
            return Optional.of(new ScreenedCoulomb(strength, 0, cutoff, 0));
        }
        double[] force = series(1.5, alpha * cutoff), energy = series(0.5, alpha * cutoff);
        int terms = Math.max(termsNeeded(force, 1.5), termsNeeded(energy, 0.5));
        return terms <= MOST_TERMS
                ? Optional.of(new ScreenedCoulomb(strength, alpha, cutoff, terms))
                : Optional.empty();
    }

    int length(int bits) {
        return POLYNOMIALS + 2 * terms * (bits / Float.SIZE);
    }

    /** For arithmetic of 32 or 64 bits. */
    double[] coefficients(int bits) {
        int count = terms * (bits / Float.SIZE);
        double[] values = new double[length(bits)];
        values[STRENGTH] = strength;
        values[CUTOFF2] = cutoff * cutoff;
        values[SCALE] = 2 / (cutoff * cutoff);
        writePowers(series(1.5, alpha * cutoff), count, alpha * alpha * alpha, values, POLYNOMIALS);
        writePowers(series(0.5, alpha * cutoff), count, alpha, values, POLYNOMIALS + count);
        return values;
    }

    /** The Chebyshev series in u of P(a, x^2) / x^(2a), with x = alpha r: H / alpha for a = 1/2, G / alpha^3 for 3/2. */
    private static double[] series(double a, double lastX) {
        DoubleUnaryOperator function = x2 -> Gamma.regularizedGammaP(a, x2, 1e-16, 1000) / Math.pow(x2, a);
        double[] series = new double[NODES];
        for (int node = 0; node < NODES && lastX > 0; node++) {
            double angle = Math.PI * (node + 0.5) / NODES;
            double value = function.applyAsDouble(lastX * lastX * (1 + Math.cos(angle)) / 2);
            for (int order = 0; order < NODES; order++) {
                series[order] += (order == 0 ? 1.0 : 2.0) / NODES * value * Math.cos(order * angle);
            }
        }
        return series;
    }

    private static int termsNeeded(double[] series, double a) {
        int terms = series.length;
        double allowed = TOLERANCE / Gamma.gamma(a + 1);
        while (allowed > Math.abs(series[terms - 1])) {
            allowed -= Math.abs(series[--terms]);
        }
        return terms;
    }

    private static void writePowers(double[] series, int count, double factor, double[] out, int at) {
        for (int order = 0; order < count; order++) {
            PolynomialFunction chebyshev = PolynomialsUtils.createChebyshevPolynomial(order);
            double[] powers = chebyshev.getCoefficients();
            for (int power = 0; power < powers.length; power++) {
                out[at + count - 1 - power] += factor * series[order] * powers[power];
            }
        }
    }
}
