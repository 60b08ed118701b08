package org.whirlmd.force.bonded;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.interpolation.LinearInterpolator;
import org.apache.commons.math3.analysis.interpolation.SplineInterpolator;
import org.apache.commons.math3.analysis.polynomials.PolynomialSplineFunction;
import org.apache.commons.math3.util.MathUtils;
import org.whirlmd.force.Curve;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.TermTable;
import org.whirlmd.model.WhirlException;

/** Turns the table of a dihedral, which goes on periodically beyond its points, into a law. */
final class TorsionTable {
    private static final double TURN = 360;

    /** The ends of a spline fade by a factor of at least 2 at each knot, so this many more make it periodic. */
    private static final int OVERLAP = 60;

    private final boolean linear;
    private final int count;
    private final double[] knots;

    /** A table is sampled at so many evenly spaced angles from 0. Both interpolations are linear, or both are splines. */
    TorsionTable(boolean linear, int count) {
        this.linear = linear;
        this.count = count;
        knots = IntStream.range(0, count).mapToDouble(at -> at * TURN / count).toArray();
    }

    Law law(TermTable table) {
        double[] points = table.points();
        if (points[points.length - 1] - points[0] >= TURN) {
            throw new WhirlException("The angles of the table " + table.name() + " must span less than a full turn");
        }
        PolynomialSplineFunction energies = resampled(periodic(through(points, table.energies()), points[0]));
        DoubleUnaryOperator energy = periodic(energies, 0);
        DoubleUnaryOperator slope = table.forces().length == 0
                ? slopeOf(energies)
                : periodic(resampled(periodic(through(points, table.forces()), points[0])), 0)
                        .andThen(force -> -force);
        DoubleFunction<Curve.Point> function = phi -> new Curve.Point(
                energy.applyAsDouble(Math.toDegrees(phi)), Math.toDegrees(slope.applyAsDouble(Math.toDegrees(phi))));
        // With an odd count, the ends of the range lie halfway between two knots.
        return new LawTable(function, -Math.PI, Math.PI)
                .exact(TermKind.DIHEDRAL, count % 2 == 0 ? count : 2 * count, OptionalDouble.of(0));
    }

    /** Straight pieces have no slope at their ends, so central differences stand in. */
    private DoubleUnaryOperator slopeOf(PolynomialSplineFunction energies) {
        double step = TURN / count;
        return periodic(
                linear
                        ? angle -> (energies.value(angle + step) - energies.value(angle - step)) / (2 * step)
                        : energies.derivative(),
                0);
    }

    private PolynomialSplineFunction resampled(DoubleUnaryOperator function) {
        return through(knots, Arrays.stream(knots).map(function).toArray());
    }

    private PolynomialSplineFunction through(double[] angles, double[] values) {
        int length = angles.length;
        double[] x = new double[length + 2 * OVERLAP], y = new double[x.length];
        Arrays.setAll(
                x, at -> angles[Math.floorMod(at - OVERLAP, length)] + TURN * Math.floorDiv(at - OVERLAP, length));
        Arrays.setAll(y, at -> values[Math.floorMod(at - OVERLAP, length)]);
        return linear ? new LinearInterpolator().interpolate(x, y) : new SplineInterpolator().interpolate(x, y);
    }

    private static DoubleUnaryOperator periodic(UnivariateFunction function, double start) {
        return angle -> function.value(MathUtils.reduce(angle, TURN, start) + start);
    }
}
