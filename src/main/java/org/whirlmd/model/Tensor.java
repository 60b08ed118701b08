package org.whirlmd.model;

/** A symmetric 3x3 tensor, such as a virial or a pressure. */
public record Tensor(double xx, double yy, double zz, double xy, double xz, double yz) {
    public static final Tensor ZERO = new Tensor(0, 0, 0, 0, 0, 0);

    /** The tensor whose six components, in this record's order, start at {@code values[at]}. */
    public static Tensor at(double[] values, int at) {
        return new Tensor(values[at], values[at + 1], values[at + 2], values[at + 3], values[at + 4], values[at + 5]);
    }

    /** Adds weight v v to six sums in this record's order. */
    public static void addOuter(double[] sums, Vec3 vector, double weight) {
        sums[0] += weight * vector.x() * vector.x();
        sums[1] += weight * vector.y() * vector.y();
        sums[2] += weight * vector.z() * vector.z();
        sums[3] += weight * vector.x() * vector.y();
        sums[4] += weight * vector.x() * vector.z();
        sums[5] += weight * vector.y() * vector.z();
    }

    public double trace() {
        return xx + yy + zz;
    }

    public double determinant() {
        return xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * xz) + xz * (xy * yz - yy * xz);
    }

    public Tensor plus(Tensor other) {
        return new Tensor(xx + other.xx, yy + other.yy, zz + other.zz, xy + other.xy, xz + other.xz, yz + other.yz);
    }

    public Tensor times(double factor) {
        return new Tensor(xx * factor, yy * factor, zz * factor, xy * factor, xz * factor, yz * factor);
    }
}
