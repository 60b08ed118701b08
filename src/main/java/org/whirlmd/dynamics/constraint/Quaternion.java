package org.whirlmd.dynamics.constraint;

import java.util.List;
import org.apache.commons.math3.util.CombinatoricsUtils;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Vector;

/** Formulas for a quaternion. One of unit length is the rotation from a body's principal axes to those of space. */
record Quaternion(Scalar real, Vector imaginary) {
    /** Sines and cosines are series up to this power, which is exact to rounding for a turn of up to a radian. */
    private static final int HIGHEST_POWER = 14;

    static Quaternion of(List<Scalar> components) {
        return new Quaternion(components.getFirst(), Vector.of(axis -> components.get(1 + axis)));
    }

    /** The rotation by an angle about axis 0, 1 or 2. */
    static Quaternion about(int axis, Scalar angle) {
        Scalar half = angle.times(0.5), square = half.squared();
        return new Quaternion(series(square, 0), Vector.ZERO.with(axis, half.times(series(square, 1))));
    }

    List<Scalar> components() {
        return List.of(real, imaginary.x(), imaginary.y(), imaginary.z());
    }

    Quaternion plus(Quaternion other, double weight) {
        return new Quaternion(
                other.real.times(weight).plus(real),
                other.imaginary.times(weight).plus(imaginary));
    }

    Quaternion times(Quaternion other) {
        return new Quaternion(
                real.times(other.real).minus(imaginary.dot(other.imaginary)),
                imaginary
                        .cross(other.imaginary)
                        .plus(imaginary.times(other.real))
                        .plus(other.imaginary.times(real)));
    }

    Quaternion normalized() {
        Scalar factor =
                Scalar.ONE.over(real.squared().plus(imaginary.dot(imaginary)).sqrt());
        return new Quaternion(real.times(factor), imaginary.times(factor));
    }

    /** From the body's axes to those of space. */
    Vector toSpace(Vector vector) {
        Vector across = imaginary.cross(vector).times(2);
        return vector.plus(across.times(real)).plus(imaginary.cross(across));
    }

    Vector toBody(Vector vector) {
        return new Quaternion(real.negate(), imaginary).toSpace(vector);
    }

    /** The sum over k of (-x^2)^k / (2k + offset)!. */
    private static Scalar series(Scalar square, int offset) {
        Scalar sum = Scalar.ZERO;
        for (int power = HIGHEST_POWER; power >= 0; power -= 2) {
            sum = sum.times(square)
                    .plus((power % 4 == 0 ? 1 : -1) / CombinatoricsUtils.factorialDouble(power + offset));
        }
        return sum;
    }
}
