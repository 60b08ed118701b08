package org.whirlmd.force.kspace;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.analysis.polynomials.PolynomialFunction;

/**
 * The cardinal B-splines that spread a charge over a mesh, and their Fourier transforms.
 *
 * @hidden
 */
public final class Splines {
    private static final int ALIASES = 100;

    private Splines() {}

    /** The weight of each of {@code order} successive points, by the atom's offset from -1/2 to 1/2 (de Boor's rule). */
    static List<PolynomialFunction> weights(int order) {
        if (order == 1) {
            return List.of(line(1, 0));
        }
        List<PolynomialFunction> lower = weights(order - 1), weights = new ArrayList<>();
        double scale = 1.0 / (order - 1);
        for (int point = 0; point < order; point++) {
            PolynomialFunction rising = point == 0 ? line(0, 0) : lower.get(point - 1);
            PolynomialFunction falling = point == order - 1 ? line(0, 0) : lower.get(point);
            weights.add(rising.multiply(line(scale * (order - 0.5 - point), scale))
                    .add(falling.multiply(line(scale * (point + 0.5), -scale))));
        }
        return weights;
    }

    /**
     * One axis's factor in the influence function, for a wave of z periods per mesh point: U^2 / (sum of U^2 over its
     * aliases)^2, where U = sinc(pi z)^order. This is Hockney and Eastwood's optimum where the aliases themselves carry no
     * force. It does not depend on the box. The shortest wave, whose direction is ambiguous, is left out.
     */
    static double filter(double z, int order) {
        double inverse = z == 0 ? 1 : Math.pow(Math.PI * z / Math.sin(Math.PI * z), order);
        return Math.abs(z) == 0.5 ? 0 : Math.pow(inverse / (1 + aliases(z, order, 0)), 2);
    }

    /** The sum over all m but 0 of m^moment U(z + m)^2 / U(z)^2. */
    static double aliases(double z, int order, int moment) {
        double sum = 0;
        for (int m = ALIASES / (order - 1); m > 0; m--) {
            sum += Math.pow(m, moment) * Math.pow(z / (z + m), 2 * order)
                    + Math.pow(-m, moment) * Math.pow(z / (z - m), 2 * order);
        }
        return sum;
    }

    private static PolynomialFunction line(double constant, double slope) {
        return new PolynomialFunction(new double[] {constant, slope});
    }
}
