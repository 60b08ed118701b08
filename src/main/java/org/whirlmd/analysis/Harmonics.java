package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.model.Vec3;

/** The spherical harmonics of one degree l. Arrays hold a real and an imaginary part for each order m from -l to l. */
final class Harmonics {
    private final int degree;
    private final double[] norms;

    /** Wigner's 3j(l l l; m1 m2 -m1-m2), by m1 + l and m2 + l. */
    private final double[][] couplings;

    Harmonics(int degree) {
        this.degree = degree;
        norms = IntStream.rangeClosed(0, degree)
                .mapToDouble(m ->
                        Math.sqrt((2 * degree + 1) / (4 * Math.PI) * factorial(degree - m) / factorial(degree + m)))
                .toArray();
        couplings = IntStream.rangeClosed(-degree, degree)
                .mapToObj(first -> IntStream.rangeClosed(-degree, degree)
                        .mapToDouble(second -> coupling(first, second))
                        .toArray())
                .toArray(double[][]::new);
    }

    /** The means over some directions. An arm of length zero has none, and adds nothing. */
    double[] means(List<Vec3> arms) {
        double[] means = new double[2 * (2 * degree + 1)];
        for (Vec3 arm : arms) {
            if (arm.norm() > 0) {
                add(arm.times(1 / arm.norm()), 1.0 / arms.size(), means);
            }
        }
        for (int m = 1; m <= degree; m++) {
            int sign = m % 2 == 0 ? 1 : -1;
            means[2 * (degree - m)] = sign * means[2 * (degree + m)];
            means[2 * (degree - m) + 1] = -sign * means[2 * (degree + m) + 1];
        }
        return means;
    }

    /** The sum of 3j q q q, which is real. */
    double thirdInvariant(double[] q) {
        double sum = 0;
        for (int a = 0; a <= 2 * degree; a++) {
            for (int b = Math.max(0, degree - a); b <= Math.min(2 * degree, 3 * degree - a); b++) {
                int c = 3 * degree - a - b;
                double real = q[2 * a] * q[2 * b] - q[2 * a + 1] * q[2 * b + 1],
                        imaginary = q[2 * a] * q[2 * b + 1] + q[2 * a + 1] * q[2 * b];
                sum += couplings[a][b] * (real * q[2 * c] - imaginary * q[2 * c + 1]);
            }
        }
        return sum;
    }

    /** Y_lm is a norm, times (x + i y)^m, times P_lm(z) / sin^m, which Legendre's recurrence gives. */
    private void add(Vec3 unit, double weight, double[] sums) {
        double real = weight, imaginary = 0, diagonal = 1;
        for (int m = 0; m <= degree; m++) {
            double older = 0, legendre = diagonal;
            for (int l = m + 1; l <= degree; l++) {
                double next = ((2 * l - 1) * unit.z() * legendre - (l + m - 1) * older) / (l - m);
                older = legendre;
                legendre = next;
            }
            sums[2 * (degree + m)] += norms[m] * legendre * real;
            sums[2 * (degree + m) + 1] += norms[m] * legendre * imaginary;
            double turned = real * unit.x() - imaginary * unit.y();
            imaginary = real * unit.y() + imaginary * unit.x();
            real = turned;
            diagonal *= -(2 * m + 1);
        }
    }

    /** Racah's formula. */
    private double coupling(int first, int second) {
        int l = degree, third = -first - second;
        if (Math.abs(third) > l) {
            return 0;
        }
        double sum = 0;
        for (int k = Math.max(0, Math.max(-first, second)); k <= Math.min(l, Math.min(l - first, l + second)); k++) {
            sum += (k % 2 == 0 ? 1 : -1) / product(k, l - k, l - first - k, l + second - k, first + k, k - second);
        }
        return (third % 2 == 0 ? sum : -sum)
                * Math.sqrt(product(l, l, l)
                        / factorial(3 * l + 1)
                        * product(l + first, l - first, l + second, l - second, l + third, l - third));
    }

    /** Of the numbers' factorials. */
    private static double product(int... numbers) {
        return Arrays.stream(numbers).mapToDouble(Harmonics::factorial).reduce(1, (a, b) -> a * b);
    }

    private static double factorial(int number) {
        return IntStream.rangeClosed(1, number).asDoubleStream().reduce(1, (a, b) -> a * b);
    }
}
