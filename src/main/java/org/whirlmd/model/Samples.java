package org.whirlmd.model;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** A function's values at 0, step, 2 step and so on. */
@SuppressWarnings("ArrayRecordComponent") // Never changed; two are equal only if they share their values.
public record Samples(double step, double[] values) {
    /** The fewest that can be interpolated. */
    public static final int LEAST = 5;

    public Samples {
        Require.positive(step, "The spacing of a table");
        Require.between(values.length, LEAST, Integer.MAX_VALUE, "The number of points in a table");
    }

    /** Samples a function at this many points. */
    public static Samples of(DoubleUnaryOperator function, double step, int count) {
        return new Samples(
                step,
                IntStream.range(0, count)
                        .mapToDouble(index -> function.applyAsDouble(index * step))
                        .toArray());
    }

    /** The argument of the last value. */
    public double end() {
        return (values.length - 1) * step;
    }

    public Samples times(double factor) {
        return new Samples(
                step, Arrays.stream(values).map(value -> value * factor).toArray());
    }

    /** The cubic through the four nearest values; constant past the end. */
    public double interpolate(double argument) {
        double position = argument / step;
        int second = Math.clamp((int) position, 1, values.length - 3);
        double t = Math.min(position - second, 2);
        return t * (t - 1) * ((t + 1) * values[second + 2] - (t - 2) * values[second - 1]) / 6
                + (t + 1) * (t - 2) * ((t - 1) * values[second] - t * values[second + 1]) / 2;
    }
}
