package org.whirlmd.model;

import java.util.function.UnaryOperator;

/** An axis-aligned bounding box. */
public record Bounds(Vec3 lo, Vec3 hi) {
    public static final Bounds UNIT_CUBE = new Bounds(Vec3.ZERO, new Vec3(1, 1, 1));
    /** Stands for an infinite coordinate where arithmetic on a true infinity would give NaN. */
    public static final double FAR = 1e20;

    public static final Bounds EVERYWHERE = new Bounds(new Vec3(-FAR, -FAR, -FAR), new Vec3(FAR, FAR, FAR));

    /** The bounds of a simulation cell. */
    public static Bounds of(Box box) {
        return new Bounds(box.lo(), box.hi()).tilted(box.tilt());
    }

    /** The bounds of the prism that this block becomes under the tilts xy, xz and yz. */
    public Bounds tilted(Vec3 tilt) {
        return new Bounds(
                new Vec3(
                        lo.x() + Math.min(0, tilt.x()) + Math.min(0, tilt.y()), lo.y() + Math.min(0, tilt.z()), lo.z()),
                new Vec3(
                        hi.x() + Math.max(0, tilt.x()) + Math.max(0, tilt.y()),
                        hi.y() + Math.max(0, tilt.z()),
                        hi.z()));
    }

    /** The bounds of this block's image under an affine map. */
    public Bounds map(UnaryOperator<Vec3> transform) {
        Vec3 min = transform.apply(lo);
        Vec3 max = min;
        for (int corner = 1; corner < 8; corner++) {
            Vec3 image = transform.apply(new Vec3(
                    ((corner & 1) == 0 ? lo : hi).x(),
                    ((corner & 2) == 0 ? lo : hi).y(),
                    ((corner & 4) == 0 ? lo : hi).z()));
            min = min.min(image);
            max = max.max(image);
        }
        return new Bounds(min, max);
    }

    public Bounds intersect(Bounds other) {
        return new Bounds(lo.max(other.lo), hi.min(other.hi));
    }

    /** The smallest bounds that hold both. */
    public Bounds enclose(Bounds other) {
        return new Bounds(lo.min(other.lo), hi.max(other.hi));
    }

    public boolean isEmpty() {
        return lo.x() > hi.x() || lo.y() > hi.y() || lo.z() > hi.z();
    }

    public Vec3 size() {
        return hi.minus(lo);
    }

    /** Whether the point is inside or on the surface. */
    public boolean contains(Vec3 point) {
        return point.x() >= lo.x()
                && point.x() <= hi.x()
                && point.y() >= lo.y()
                && point.y() <= hi.y()
                && point.z() >= lo.z()
                && point.z() <= hi.z();
    }
}
