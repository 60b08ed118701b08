package org.whirlmd.model;

/** The directions in the user's frame of a {@link Box}'s x, y and z axes, for a cell that was given by general edges. */
public record Orientation(Vec3 x, Vec3 y, Vec3 z) {
    /** The frame in which edge a lies along x, and edge b in the xy plane. */
    public static Orientation ofEdges(Vec3 a, Vec3 b, Vec3 c) {
        if (!(a.cross(b).dot(c) > 0)) {
            throw new WhirlException("The edges avec, bvec and cvec must be right-handed and not in one plane");
        }
        Vec3 x = a.unit("An edge");
        Vec3 z = a.cross(b).unit("An edge");
        return new Orientation(x, z.cross(x), z);
    }

    /** A vector of the user's frame in the box's frame. */
    public Vec3 toBox(Vec3 vector) {
        return new Matrix(x, y, z).times(vector);
    }

    /** Points turn about the box's corner, which both frames share. */
    public Vec3 toBox(Vec3 point, Box box) {
        return toBox(point.minus(box.lo())).plus(box.lo());
    }

    public Vec3 fromBox(Vec3 vector) {
        return x.times(vector.x()).plus(y.times(vector.y())).plus(z.times(vector.z()));
    }

    public Vec3 fromBox(Vec3 point, Box box) {
        return fromBox(point.minus(box.lo())).plus(box.lo());
    }
}
