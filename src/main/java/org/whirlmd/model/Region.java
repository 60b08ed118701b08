package org.whirlmd.model;

import java.util.List;
import java.util.function.Supplier;

/** A part of space. Its surface belongs to it. */
public interface Region {
    Region EVERYWHERE = _ -> true;

    boolean contains(Vec3 point);

    default Bounds bounds() {
        return Bounds.EVERYWHERE;
    }

    /** The region as it is at this moment. Ask once, then test many points, from any thread. */
    default Region now() {
        return this;
    }

    /** Whether its shape or place can change. */
    default boolean isDynamic() {
        return false;
    }

    /** How many simple shapes it is made of. */
    default int shapes() {
        return 1;
    }

    /** An axis-aligned block. */
    record Block(Bounds bounds) implements Region {
        public Block {
            if (bounds.isEmpty()) {
                throw new WhirlException("A block's lower bounds must not exceed its upper bounds");
            }
        }

        @Override
        public boolean contains(Vec3 point) {
            return bounds.contains(point);
        }
    }

    /** A block sheared by the tilts xy, xz and yz, as a triclinic {@link Box} is. */
    record Prism(Bounds block, Vec3 tilt) implements Region {
        public Prism {
            for (int axis = 0; axis < 3; axis++) {
                Require.positive(block.size().get(axis), "A prism's length");
            }
        }

        @Override
        public boolean contains(Vec3 point) {
            return Bounds.UNIT_CUBE.contains(fractions(point));
        }

        /** Rounding decides for lattice sites on a face, so this uses the inverse edge matrix, as LAMMPS does. */
        Vec3 fractions(Vec3 point) {
            Vec3 size = block.size();
            Vec3 rowA = new Vec3(
                    1 / size.x(),
                    -tilt.x() / (size.x() * size.y()),
                    (tilt.x() * tilt.z() - tilt.y() * size.y()) / (size.x() * size.y() * size.z()));
            Vec3 rowB = new Vec3(0, 1 / size.y(), -tilt.z() / (size.y() * size.z()));
            Matrix inverse = new Matrix(rowA, rowB, new Vec3(0, 0, 1 / size.z()));
            return inverse.times(point.minus(block.lo()));
        }

        @Override
        public Bounds bounds() {
            return block.tilted(tilt);
        }
    }

    /** A ball. */
    record Sphere(Vec3 center, double radius) implements Region {
        public Sphere {
            Require.notNegative(radius, "A sphere's radius");
        }

        @Override
        public boolean contains(Vec3 point) {
            return point.minus(center).norm() <= radius;
        }

        @Override
        public Bounds bounds() {
            Vec3 reach = new Vec3(radius, radius, radius);
            return new Bounds(center.minus(reach), center.plus(reach));
        }
    }

    /** A solid cylinder around the line through {@code center} along axis 0, 1 or 2, from {@code lo} to {@code hi}. */
    record Cylinder(int axis, Vec3 center, double radius, double lo, double hi) implements Region {
        public Cylinder {
            Require.between(axis, 0, 2, "A cylinder's axis");
            Require.positive(radius, "A cylinder's radius");
            Require.notNegative(hi - lo, "A cylinder's length");
        }

        @Override
        public boolean contains(Vec3 point) {
            return point.minus(center).with(axis, 0).norm() <= radius && point.get(axis) >= lo && point.get(axis) <= hi;
        }

        @Override
        public Bounds bounds() {
            Bounds ball = new Sphere(center, radius).bounds();
            return new Bounds(ball.lo().with(axis, lo), ball.hi().with(axis, hi));
        }
    }

    /** An ellipsoid whose axes lie along x, y and z. */
    record Ellipsoid(Vec3 center, Vec3 radii) implements Region {
        public Ellipsoid {
            for (int axis = 0; axis < 3; axis++) {
                Require.positive(radii.get(axis), "An ellipsoid's radius");
            }
        }

        /** Free of division, so that lattice sites on the surface are not lost to rounding. */
        @Override
        public boolean contains(Vec3 point) {
            Vec3 weights = new Vec3(radii.y() * radii.z(), radii.x() * radii.z(), radii.x() * radii.y());
            Vec3 scaled = point.minus(center).times(weights);
            double product = radii.x() * radii.y() * radii.z();
            return scaled.dot(scaled) <= product * product;
        }

        @Override
        public Bounds bounds() {
            return new Bounds(center.minus(radii), center.plus(radii));
        }
    }

    /** Like a {@link Cylinder}, with a radius that changes linearly from one end to the other. */
    record Cone(int axis, Vec3 center, double loRadius, double hiRadius, double lo, double hi) implements Region {
        public Cone {
            Require.between(axis, 0, 2, "A cone's axis");
            Require.notNegative(Math.min(loRadius, hiRadius), "A cone's smaller radius");
            Require.positive(Math.max(loRadius, hiRadius), "A cone's larger radius");
            Require.positive(hi - lo, "A cone's length");
        }

        @Override
        public boolean contains(Vec3 point) {
            double along = point.get(axis);
            double radius = loRadius + (along - lo) * (hiRadius - loRadius) / (hi - lo);
            return along >= lo
                    && along <= hi
                    && point.minus(center).with(axis, 0).norm() <= radius;
        }

        @Override
        public Bounds bounds() {
            return new Cylinder(axis, center, Math.max(loRadius, hiRadius), lo, hi).bounds();
        }
    }

    /** The half of space that the normal of a plane points into. */
    record HalfSpace(Vec3 origin, Vec3 normal) implements Region {
        public HalfSpace {
            normal = normal.unit("A plane's normal");
        }

        @Override
        public boolean contains(Vec3 point) {
            return point.minus(origin).dot(normal) >= 0;
        }
    }

    /** What lies in any of several regions, or in all of them. */
    record Combination(boolean needsAll, List<Region> parts) implements Region {
        /** Counted through all levels. Every point is tested against each. */
        private static final int MAX_PARTS = 1000;

        public Combination {
            parts = List.copyOf(parts);
            Require.between(
                    parts.stream().mapToLong(Region::shapes).sum(), 1, MAX_PARTS, "The number of combined regions");
        }

        @Override
        public boolean contains(Vec3 point) {
            for (int index = 0; index < parts.size(); index++) {
                if (parts.get(index).contains(point) != needsAll) {
                    return !needsAll;
                }
            }
            return needsAll;
        }

        @Override
        public Bounds bounds() {
            return parts.stream()
                    .map(Region::bounds)
                    .reduce(needsAll ? Bounds::intersect : Bounds::enclose)
                    .orElseThrow();
        }

        @Override
        public Region now() {
            return new Combination(needsAll, parts.stream().map(Region::now).toList());
        }

        @Override
        public boolean isDynamic() {
            return parts.stream().anyMatch(Region::isDynamic);
        }

        @Override
        public int shapes() {
            return parts.stream().mapToInt(Region::shapes).sum();
        }
    }

    /** All that another region leaves out, the shared surface excepted. */
    record Outside(Region inside) implements Region {
        @Override
        public boolean contains(Vec3 point) {
            return !inside.contains(point);
        }

        @Override
        public Region now() {
            return new Outside(inside.now());
        }

        @Override
        public boolean isDynamic() {
            return inside.isDynamic();
        }

        @Override
        public int shapes() {
            return inside.shapes();
        }
    }

    /** A fixed region that is first turned, then shifted. */
    record Moved(Region region, Rotation rotation, Vec3 shift) implements Region {
        @Override
        public boolean contains(Vec3 point) {
            return region.contains(rotation.undo(point.minus(shift)));
        }

        @Override
        public int shapes() {
            return region.shapes();
        }
    }

    /** A region that is made anew whenever it is needed. */
    record Changing(Supplier<Region> source) implements Region {
        @Override
        public boolean contains(Vec3 point) {
            return now().contains(point);
        }

        @Override
        public Bounds bounds() {
            return now().bounds();
        }

        @Override
        public Region now() {
            return source.get().now();
        }

        @Override
        public boolean isDynamic() {
            return true;
        }
    }
}
