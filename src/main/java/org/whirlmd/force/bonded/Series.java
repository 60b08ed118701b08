package org.whirlmd.force.bonded;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.util.CombinatoricsUtils;

/** A Fourier series in a dihedral angle phi, which is what most dihedral and improper styles are. */
final class Series {
    /** For each order from 0, the factors of cos(n phi) and of sin(n phi). */
    private double[] factors = new double[2];

    /** Adds k [1 + sign cos(n phi)]. */
    Series addRaised(double k, int sign, int n) {
        return add(0, k, 0).add(n, sign * k, 0);
    }

    /** Adds k [1 + cos(n phi - phase)]. */
    Series addShifted(double k, int n, double phase) {
        return add(0, k, 0).add(n, k * StrictMath.cos(phase), k * StrictMath.sin(phase));
    }

    /** Adds a polynomial in cos phi, the constant first, by cos^p phi = the mean of cos((p - 2 j) phi) over binomial j. */
    Series addPowers(double[] polynomial) {
        for (int power = 0; power < polynomial.length; power++) {
            for (int j = 0; j <= power; j++) {
                double weight = Math.scalb(CombinatoricsUtils.binomialCoefficientDouble(power, j), -power);
                add(Math.abs(power - 2 * j), polynomial[power] * weight, 0);
            }
        }
        return this;
    }

    /** Its values are the highest order, and then the factors. */
    Law law() {
        return Law.of(
                Forms.SERIES,
                0,
                DoubleStream.concat(DoubleStream.of(factors.length / 2.0 - 1), Arrays.stream(factors))
                        .toArray());
    }

    private Series add(int order, double cosine, double sine) {
        if (cosine != 0 || sine != 0) {
            factors = Arrays.copyOf(factors, Math.max(factors.length, 2 * order + 2));
            factors[2 * order] += cosine;
            factors[2 * order + 1] += sine;
        }
        return this;
    }
}
