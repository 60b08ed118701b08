package org.whirlmd.dynamics.program;

import java.util.List;
import java.util.function.IntFunction;
import org.whirlmd.model.Vec3;

/** Formulas for the three components of a vector. */
public record Vector(Scalar x, Scalar y, Scalar z) {
    public static final Vector ZERO = of(Vec3.ZERO);

    public static Vector of(Vec3 constant) {
        return of(axis -> Scalar.of(constant.get(axis)));
    }

    /** The vector with the given component along each of the axes 0, 1 and 2. */
    public static Vector of(IntFunction<Scalar> component) {
        return new Vector(component.apply(0), component.apply(1), component.apply(2));
    }

    public Scalar get(int axis) {
        return components().get(axis);
    }

    public List<Scalar> components() {
        return List.of(x, y, z);
    }

    public Vector with(int axis, Scalar component) {
        return of(other -> other == axis ? component : get(other));
    }

    public Vector plus(Vector other) {
        return of(axis -> get(axis).plus(other.get(axis)));
    }

    public Vector minus(Vector other) {
        return of(axis -> get(axis).minus(other.get(axis)));
    }

    public Vector times(Scalar factor) {
        return of(axis -> get(axis).times(factor));
    }

    public Vector times(double factor) {
        return times(Scalar.of(factor));
    }

    /** Component by component. */
    public Vector times(Vector factors) {
        return of(axis -> get(axis).times(factors.get(axis)));
    }

    public Scalar dot(Vector other) {
        return x.times(other.x).plus(y.times(other.y)).plus(z.times(other.z));
    }

    public Scalar norm() {
        return dot(this).sqrt();
    }

    public Vector cross(Vector other) {
        return of(axis -> {
            int next = (axis + 1) % 3, last = (axis + 2) % 3;
            return get(next).times(other.get(last)).minus(get(last).times(other.get(next)));
        });
    }
}
