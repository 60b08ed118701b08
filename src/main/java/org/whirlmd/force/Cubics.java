package org.whirlmd.force;

import java.util.Arrays;
import org.whirlmd.model.Samples;

/**
 * A piecewise cubic, given by its values and slopes at rising knots. The end pieces continue beyond the knots.
 *
 * @hidden
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed.
public record Cubics(double[] knots, double[] values, double[] slopes) {
    /** The spline with a continuous second derivative and given slopes at its ends. */
    public static Cubics clamped(double[] knots, double[] values, double firstSlope, double lastSlope) {
        int last = knots.length - 1;
        double[] slopes = new double[last + 1], coupling = new double[last + 1];
        slopes[0] = firstSlope;
        for (int at = 1; at < last; at++) {
            double before = knots[at] - knots[at - 1], after = knots[at + 1] - knots[at];
            double rise = 3
                    * (after * (values[at] - values[at - 1]) / before + before * (values[at + 1] - values[at]) / after);
            double pivot = 2 * (before + after) - after * coupling[at - 1];
            coupling[at] = before / pivot;
            slopes[at] = (rise - after * slopes[at - 1]) / pivot;
        }
        slopes[last] = lastSlope;
        for (int at = last - 1; at > 0; at--) {
            slopes[at] -= coupling[at] * slopes[at + 1];
        }
        return new Cubics(knots, values, slopes);
    }

    /** DYNAMO's interpolant, whose slopes are central differences over five points, or fewer near the ends. */
    static Cubics differenced(Samples samples) {
        double[] values = samples.values(), knots = new double[values.length], slopes = new double[values.length];
        for (int at = 0, last = values.length - 1; at <= last; at++) {
            int from = Math.max(0, at - 1), to = Math.min(last, at + 1);
            double near = values[to] - values[from];
            double perStep =
                    at < 2 || at > last - 2 ? near / (to - from) : (8 * near - (values[at + 2] - values[at - 2])) / 12;
            knots[at] = at * samples.step();
            slopes[at] = perStep / samples.step();
        }
        return new Cubics(knots, values, slopes);
    }

    /** The piece between rising knots that holds an argument, or the nearest. */
    static int piece(double[] knots, double argument) {
        int found = Arrays.binarySearch(knots, argument);
        return Math.clamp(found < 0 ? -found - 2 : found, 0, knots.length - 2);
    }

    double end() {
        return knots[knots.length - 1];
    }

    /** A piece's coefficients, the constant first, in a variable that goes from 0 to 1 across it. */
    double[] coefficients(int piece) {
        double width = knots[piece + 1] - knots[piece], rise = values[piece + 1] - values[piece];
        double first = width * slopes[piece], second = width * slopes[piece + 1];
        return new double[] {values[piece], first, 3 * rise - 2 * first - second, first + second - 2 * rise};
    }

    public Curve.Point at(double argument) {
        int piece = piece(knots, argument);
        double width = knots[piece + 1] - knots[piece], t = (argument - knots[piece]) / width;
        double[] c = coefficients(piece);
        return new Curve.Point(
                c[0] + t * (c[1] + t * (c[2] + t * c[3])), (c[1] + t * (2 * c[2] + t * 3 * c[3])) / width);
    }
}
