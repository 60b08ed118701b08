package org.whirlmd.dynamics.program;

import java.util.List;
import java.util.function.IntFunction;

/**
 * Formulas for the upper triangle of a 3x3 matrix. As a linear map, such as a box whose columns are its edges, the rest
 * is zero; as a stress or a virial, the rest mirrors it.
 */
public record Triangle(Scalar xx, Scalar yy, Scalar zz, Scalar xy, Scalar xz, Scalar yz) {
    public static final Triangle ZERO = of(_ -> Scalar.ZERO), IDENTITY = diagonal(Vector.of(_ -> Scalar.ONE));

    /** What scripts call the components of a box or a pressure. */
    public static final List<String> NAMES = List.of("x", "y", "z", "xy", "xz", "yz");

    /** The triangle with the given components 0 to 5, in this record's order. */
    public static Triangle of(IntFunction<Scalar> component) {
        return new Triangle(
                component.apply(0),
                component.apply(1),
                component.apply(2),
                component.apply(3),
                component.apply(4),
                component.apply(5));
    }

    public static Triangle diagonal(Vector values) {
        return of(index -> index < 3 ? values.get(index) : Scalar.ZERO);
    }

    /** The upper triangle of the product of a column and a row. */
    public static Triangle outer(Vector column, Vector row) {
        Vector diagonal = column.times(row);
        return new Triangle(
                diagonal.x(),
                diagonal.y(),
                diagonal.z(),
                column.x().times(row.y()),
                column.x().times(row.z()),
                column.y().times(row.z()));
    }

    public Scalar get(int index) {
        return components().get(index);
    }

    public List<Scalar> components() {
        return List.of(xx, yy, zz, xy, xz, yz);
    }

    public Scalar trace() {
        return xx.plus(yy).plus(zz);
    }

    public Triangle plus(Triangle other) {
        return of(index -> get(index).plus(other.get(index)));
    }

    public Triangle minus(Triangle other) {
        return of(index -> get(index).minus(other.get(index)));
    }

    public Triangle times(Scalar factor) {
        return of(index -> get(index).times(factor));
    }

    /** Applies this as a linear map. */
    public Vector times(Vector vector) {
        return new Vector(
                new Vector(xx, xy, xz).dot(vector), new Vector(Scalar.ZERO, yy, yz).dot(vector), zz.times(vector.z()));
    }

    /** The linear map that applies the other and then this. */
    public Triangle times(Triangle other) {
        Vector b = times(new Vector(other.xy, other.yy, Scalar.ZERO)),
                c = times(new Vector(other.xz, other.yz, other.zz));
        return new Triangle(xx.times(other.xx), b.y(), c.z(), b.x(), c.x(), c.y());
    }

    /** The inverse linear map. */
    public Triangle inverse() {
        Scalar a = Scalar.ONE.over(xx), b = Scalar.ONE.over(yy), c = Scalar.ONE.over(zz);
        Scalar corner = xy.times(yz).times(b).minus(xz);
        return new Triangle(
                a,
                b,
                c,
                xy.times(a).times(b).negate(),
                corner.times(a).times(c),
                yz.times(b).times(c).negate());
    }
}
