package org.whirlmd.dynamics;

import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Bounds;
import org.whirlmd.model.Region;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** Turns a {@link Region} into a formula that tests each atom. */
public final class Regions {
    private Regions() {}

    /** Returns the region if it can be a formula: if it stands still, and is made of the shapes in {@link Region}. */
    public static Region require(Region region) {
        contains(region, Vector.ZERO);
        return region;
    }

    /** Skips the rest of a pass for the atoms outside the region. */
    public static void confine(Atom atom, Region region) {
        Scalar inside = contains(region, atom.wrapped());
        if (!inside.is(1)) {
            atom.onlyIf(inside);
        }
    }

    /** True for a point in the region or on its surface. */
    public static Scalar contains(Region region, Vector point) {
        if (region.isDynamic()) {
            throw new WhirlException("A fix cannot use a region that moves, rotates or depends on a variable");
        }
        return switch (region) {
            case Region.Block(Bounds bounds) -> within(bounds, point);
            case Region.Prism(Bounds block, Vec3 tilt) -> {
                Triangle edges = Triangle.of(index -> Scalar.of((index < 3 ? block.size() : tilt).get(index % 3)));
                yield within(Bounds.UNIT_CUBE, edges.inverse().times(from(block.lo(), point)));
            }
            case Region.Sphere(Vec3 center, double radius) ->
                atMost(from(center, point).norm(), Scalar.of(radius));
            case Region.Cylinder(int axis, Vec3 center, double radius, double lo, double hi) ->
                round(axis, center, Scalar.of(radius), point).times(between(lo, point.get(axis), hi));
            case Region.Cone(int axis, Vec3 center, double loRadius, double hiRadius, double lo, double hi) -> {
                Scalar radius = point.get(axis)
                        .minus(lo)
                        .times((hiRadius - loRadius) / (hi - lo))
                        .plus(loRadius);
                yield round(axis, center, radius, point).times(between(lo, point.get(axis), hi));
            }
            case Region.Ellipsoid(Vec3 center, Vec3 radii) -> {
                Vector arm = from(center, point);
                yield atMost(
                        Vector.of(axis -> arm.get(axis).over(Scalar.of(radii.get(axis))))
                                .norm(),
                        Scalar.ONE);
            }
            case Region.HalfSpace(Vec3 origin, Vec3 normal) ->
                atMost(Scalar.ZERO, from(origin, point).dot(Vector.of(normal)));
            case Region.Outside(Region inside) -> contains(inside, point).not();
            case Region.Combination(boolean needsAll, List<Region> parts) -> combine(parts, needsAll, point);
            default -> {
                if (!region.equals(Region.EVERYWHERE)) {
                    throw new WhirlException("A fix can use only regions that are made of the standard shapes");
                }
                yield Scalar.ONE;
            }
        };
    }

    /** Joins halves, so that the formula of many parts is shallow. */
    private static Scalar combine(List<Region> parts, boolean needsAll, Vector point) {
        int half = parts.size() / 2;
        if (half == 0) {
            return contains(parts.getFirst(), point);
        }
        Scalar first = combine(parts.subList(0, half), needsAll, point);
        Scalar second = combine(parts.subList(half, parts.size()), needsAll, point);
        return needsAll ? first.times(second) : first.choose(Scalar.ONE, second);
    }

    private static Scalar round(int axis, Vec3 center, Scalar radius, Vector point) {
        return atMost(from(center, point).with(axis, Scalar.ZERO).norm(), radius);
    }

    private static Scalar within(Bounds bounds, Vector point) {
        return IntStream.range(0, 3)
                .mapToObj(axis -> between(
                        bounds.lo().get(axis), point.get(axis), bounds.hi().get(axis)))
                .reduce(Scalar.ONE, Scalar::times);
    }

    private static Scalar between(double lo, Scalar value, double hi) {
        return (lo <= -Bounds.FAR ? Scalar.ONE : atMost(Scalar.of(lo), value))
                .times(hi >= Bounds.FAR ? Scalar.ONE : atMost(value, Scalar.of(hi)));
    }

    private static Scalar atMost(Scalar value, Scalar limit) {
        return limit.below(value).not();
    }

    private static Vector from(Vec3 origin, Vector point) {
        return point.minus(Vector.of(origin));
    }
}
