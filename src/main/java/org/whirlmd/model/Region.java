package org.whirlmd.model;

/** A part of space. Its surface belongs to it. */
public interface Region {
    Region EVERYWHERE = new Block(Bounds.EVERYWHERE);

    boolean contains(Vec3 point);

    Bounds bounds();

    /** The region as it is at this moment. Ask once, then test many points, from any thread. */
    default Region now() {
        return this;
    }

    /** Whether its shape or place can change. */
    default boolean isDynamic() {
        return false;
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

    /** All that another region leaves out, the shared surface excepted. */
    record Outside(Region inside) implements Region {
        @Override
        public boolean contains(Vec3 point) {
            return !inside.contains(point);
        }

        @Override
        public Bounds bounds() {
            return Bounds.EVERYWHERE;
        }
    }
}
