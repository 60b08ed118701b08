package org.whirlmd.force;

import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** A function of the distance between two atoms, such as their energy. It never changes, and equal curves share a table. */
public interface Curve {
    /** A value and its derivative with respect to distance; both are NaN where the curve is undefined. */
    record Point(double value, double slope) {
        public static final Point ZERO = new Point(0, 0), UNDEFINED = new Point(Double.NaN, Double.NaN);

        public Point plus(Point other) {
            return new Point(value + other.value, slope + other.slope);
        }

        public Point times(double factor) {
            return new Point(factor * value, factor * slope);
        }
    }

    /** The curve is zero from here on. */
    double cutoff();

    /** The point at a distance below the cutoff. */
    Point inside(double distance);

    default Point at(double distance) {
        return distance < cutoff() ? inside(distance) : Point.ZERO;
    }

    /** The distances at which the curve or a derivative may jump, in any order. */
    default DoubleStream joints() {
        return DoubleStream.empty();
    }

    /** A mesh on which most joints lie. */
    default Optional<Mesh> mesh() {
        return Optional.empty();
    }

    /** If the curve is undefined below some distance, a clause for messages that says so. */
    default Optional<String> limit() {
        return Optional.empty();
    }

    default Curve plus(Curve other) {
        return cutoff() == 0 ? other : other.cutoff() == 0 ? this : new CurveSum(List.of(this, other));
    }

    default Curve times(double factor) {
        return factor == 0 || cutoff() == 0 ? CurveSum.NONE : factor == 1 ? this : new ScaledCurve(this, factor);
    }
}
