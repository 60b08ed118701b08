package org.whirlmd.model;

import java.util.List;

/**
 * The simulation cell, with edges a = (lx, 0, 0), b = (xy, ly, 0) and c = (xz, yz, lz) from the corner {@code lo}.
 *
 * @param tilt the tilt factors xy, xz and yz
 * @param triclinic whether the box may be tilted, even if its tilts are zero now
 * @param boundaries one for each of x, y and z
 * @param dimension 2 or 3; a 2-D box ignores z
 */
public record Box(Vec3 lo, Vec3 hi, Vec3 tilt, boolean triclinic, List<Boundary> boundaries, int dimension) {
    /** The periodic images that lists must search grow with the tilt. */
    private static final int MOST_TILT = 1000;

    public Box {
        boundaries = List.copyOf(boundaries);
        if (boundaries.size() != 3 || (dimension != 2 && dimension != 3)) {
            throw new WhirlException("A box needs three boundaries and a dimension of 2 or 3");
        }
        for (int axis = 0; axis < 3; axis++) {
            double length = hi.get(axis) - lo.get(axis);
            if (!(length > 0 && Double.isFinite(length))) {
                throw new WhirlException("The box has no finite, positive length along %s: it runs from %s to %s"
                        .formatted("xyz".charAt(axis), lo.get(axis), hi.get(axis)));
            }
        }
        if (!tilt.isFinite() || (!triclinic && tilt.dot(tilt) != 0)) {
            throw new WhirlException("Tilt factors must be finite, and zero in an orthogonal box");
        }
        for (int component = 0; component < 3; component++) {
            int axis = component / 2;
            if (boundaries.get(axis).isPeriodic()
                    && Math.abs(tilt.get(component)) > MOST_TILT * (hi.get(axis) - lo.get(axis))) {
                throw new WhirlException("A tilt may be at most " + MOST_TILT
                        + " times the periodic length along which it shifts, unlike " + tilt.get(component));
            }
        }
        if (dimension == 2
                && (tilt.y() != 0 || tilt.z() != 0 || !boundaries.get(2).isPeriodic())) {
            throw new WhirlException("A 2-D box must be periodic in z, with no xz or yz tilt");
        }
    }

    /** An orthogonal, periodic, 3-D box. */
    public static Box periodic(Vec3 lo, Vec3 hi) {
        return new Box(lo, hi, Vec3.ZERO, false, List.of(Boundary.PERIODIC, Boundary.PERIODIC, Boundary.PERIODIC), 3);
    }

    public Box withBounds(Vec3 newLo, Vec3 newHi) {
        return new Box(newLo, newHi, tilt, triclinic, boundaries, dimension);
    }

    public Box withTilt(double xy, double xz, double yz) {
        return new Box(lo, hi, new Vec3(xy, xz, yz), true, boundaries, dimension);
    }

    public Box withBoundaries(Boundary x, Boundary y, Boundary z) {
        return new Box(lo, hi, tilt, triclinic, List.of(x, y, z), dimension);
    }

    public Box withDimension(int newDimension) {
        return new Box(lo, hi, tilt, triclinic, boundaries, newDimension);
    }

    public double length(int axis) {
        return hi.get(axis) - lo.get(axis);
    }

    public boolean isPeriodic(int axis) {
        return boundaries.get(axis).isPeriodic();
    }

    /** The volume, or in 2-D the area. */
    public double volume() {
        return length(0) * length(1) * (dimension == 3 ? length(2) : 1);
    }

    /** The edge vector a, b or c. */
    public Vec3 edge(int axis) {
        return switch (axis) {
            case 0 -> new Vec3(length(0), 0, 0);
            case 1 -> new Vec3(tilt.x(), length(1), 0);
            default -> new Vec3(tilt.y(), tilt.z(), length(2));
        };
    }

    /** The distance between the two faces that the edge along this axis joins. */
    public double width(int axis) {
        Vec3 normal = edge((axis + 1) % 3).cross(edge((axis + 2) % 3));
        return edge(axis).dot(normal) / normal.norm();
    }

    /** A point's coordinates along the edges: each is in [0, 1) inside the box. */
    public Vec3 fractions(Vec3 point) {
        double c = (point.z() - lo.z()) / length(2);
        double b = (point.y() - lo.y() - c * tilt.z()) / length(1);
        return new Vec3((point.x() - lo.x() - b * tilt.x() - c * tilt.y()) / length(0), b, c);
    }

    /** The inverse of {@link #fractions}. */
    public Vec3 point(Vec3 fractions) {
        return span(fractions).plus(lo);
    }

    /** The displacement by the given multiples of the three edges. */
    public Vec3 span(Vec3 edges) {
        return new Vec3(
                edges.x() * length(0) + edges.y() * tilt.x() + edges.z() * tilt.y(),
                edges.y() * length(1) + edges.z() * tilt.z(),
                edges.z() * length(2));
    }

    /** The periodic image of a separation that spans at most half of each edge. */
    public Vec3 nearestImage(Vec3 separation) {
        Vec3 edges = fractions(separation.plus(lo));
        for (int axis = 0; axis < 3; axis++) {
            edges = edges.with(axis, isPeriodic(axis) ? Math.rint(edges.get(axis)) : 0);
        }
        return separation.minus(span(edges));
    }

    /** Moves one atom into the box along the periodic axes, and counts the crossings in its image flags. */
    public void wrap(double[] positions, int[] images, int atom) {
        Vec3 fractions = fractions(Vec3.at(positions, atom));
        int at = 3 * atom;
        for (int axis = 0; axis < 3; axis++) {
            double crossings = Math.floor(fractions.get(axis));
            if (crossings != 0 && isPeriodic(axis)) {
                Vec3 edge = edge(axis);
                positions[at] -= crossings * edge.x();
                positions[at + 1] -= crossings * edge.y();
                positions[at + 2] -= crossings * edge.z();
                images[at + axis] += (int) crossings;
            }
        }
    }

    /**
     * Like {@link #wrap}, for an atom that is new to the box. In a triclinic box LAMMPS takes it to fractions and back,
     * which changes its last bits. Random numbers seeded by position depend on those, so this does the same.
     */
    public void admit(double[] positions, int[] images, int atom) {
        if (!triclinic) {
            wrap(positions, images, atom);
            return;
        }
        Vec3 fractions = new Region.Prism(new Bounds(lo, hi), tilt).fractions(Vec3.at(positions, atom));
        for (int axis = 0; axis < 3; axis++) {
            double crossings = isPeriodic(axis) ? Math.floor(fractions.get(axis)) : 0;
            fractions = fractions.with(axis, fractions.get(axis) - crossings);
            images[3 * atom + axis] += (int) crossings;
        }
        Vec3 position = point(fractions);
        position.with(2, dimension == 2 ? positions[3 * atom + 2] : position.z())
                .store(positions, atom);
    }

    /** Whether the point lies on the inner side of every fixed face. */
    public boolean holds(Vec3 point) {
        return holds(point, Vec3.ZERO);
    }

    /** The same, with the faces moved outwards by these fractions of the edges. */
    public boolean holds(Vec3 point, Vec3 slack) {
        Vec3 fractions = fractions(point);
        for (int axis = 0; axis < 3; axis++) {
            Boundary boundary = boundaries.get(axis);
            if ((boundary.lower() == Boundary.Face.FIXED && fractions.get(axis) < -slack.get(axis))
                    || (boundary.upper() == Boundary.Face.FIXED && fractions.get(axis) > 1 + slack.get(axis))) {
                return false;
            }
        }
        return true;
    }
}
