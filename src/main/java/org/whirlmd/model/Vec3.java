package org.whirlmd.model;

/** A point or direction in space. */
public record Vec3(double x, double y, double z) {
    public static final Vec3 ZERO = new Vec3(0, 0, 0);

    /** The vector at {@code index} of an array that holds x, y, z for one atom after another. */
    public static Vec3 at(double[] xyz, int index) {
        return new Vec3(xyz[3 * index], xyz[3 * index + 1], xyz[3 * index + 2]);
    }

    /** The component along axis 0, 1 or 2. */
    public double get(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    public Vec3 with(int axis, double value) {
        return new Vec3(axis == 0 ? value : x, axis == 1 ? value : y, axis == 2 ? value : z);
    }

    public Vec3 plus(Vec3 other) {
        return new Vec3(x + other.x, y + other.y, z + other.z);
    }

    public Vec3 minus(Vec3 other) {
        return new Vec3(x - other.x, y - other.y, z - other.z);
    }

    public Vec3 times(double factor) {
        return new Vec3(x * factor, y * factor, z * factor);
    }

    /** The product, component by component. */
    public Vec3 times(Vec3 factors) {
        return new Vec3(x * factors.x, y * factors.y, z * factors.z);
    }

    public Vec3 min(Vec3 other) {
        return new Vec3(Math.min(x, other.x), Math.min(y, other.y), Math.min(z, other.z));
    }

    public Vec3 max(Vec3 other) {
        return new Vec3(Math.max(x, other.x), Math.max(y, other.y), Math.max(z, other.z));
    }

    /** The inverse of {@link #at}. */
    public void store(double[] xyz, int index) {
        xyz[3 * index] = x;
        xyz[3 * index + 1] = y;
        xyz[3 * index + 2] = z;
    }

    public double dot(Vec3 other) {
        return x * other.x + y * other.y + z * other.z;
    }

    public Vec3 cross(Vec3 other) {
        return new Vec3(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }

    public double norm() {
        return Math.sqrt(dot(this));
    }

    /** This direction with length 1. {@code what} names it in the error if it has none. */
    public Vec3 unit(String what) {
        double length = Require.positive(norm(), what + "'s length");
        return new Vec3(x / length, y / length, z / length);
    }

    public boolean isFinite() {
        return Double.isFinite(x) && Double.isFinite(y) && Double.isFinite(z);
    }
}
