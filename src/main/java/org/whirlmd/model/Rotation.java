package org.whirlmd.model;

/** A right-handed turn about a line. */
public final class Rotation {
    public static final Rotation NONE = new Rotation(Vec3.ZERO, new Vec3(0, 0, 1), 0);

    private final Vec3 origin;
    private final Vec3 axis;
    private final double cosine;
    private final double sine;

    /** About the line through {@code origin} along {@code direction}. */
    public Rotation(Vec3 origin, Vec3 direction, double radians) {
        this.origin = origin;
        axis = direction.unit("A rotation axis");
        cosine = Math.cos(radians);
        sine = Math.sin(radians);
    }

    public Vec3 apply(Vec3 point) {
        return turn(point, sine);
    }

    public Vec3 undo(Vec3 point) {
        return turn(point, -sine);
    }

    /** Whether the xy plane stays where it is. */
    public boolean isPlanar() {
        return axis.x() == 0 && axis.y() == 0;
    }

    private Vec3 turn(Vec3 point, double signedSine) {
        Vec3 arm = point.minus(origin);
        Vec3 along = axis.times(arm.dot(axis));
        Vec3 across = arm.minus(along);
        return origin.plus(along)
                .plus(across.times(cosine).plus(axis.cross(across).times(signedSine)));
    }
}
