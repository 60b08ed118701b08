package org.whirlmd.model;

import java.util.List;

/**
 * The repeating unit of a crystal, in multiples of the lattice constant.
 *
 * @param basis the sites, as fractions of the edges a1, a2 and a3; atoms are numbered in this order
 */
public record UnitCell(int dimension, Vec3 a1, Vec3 a2, Vec3 a3, List<Vec3> basis) {
    public static final UnitCell SC = orthogonal(3, 1, 1, Vec3.ZERO);
    public static final UnitCell BCC = orthogonal(3, 1, 1, Vec3.ZERO, new Vec3(0.5, 0.5, 0.5));
    public static final UnitCell FCC =
            orthogonal(3, 1, 1, Vec3.ZERO, new Vec3(0.5, 0.5, 0), new Vec3(0.5, 0, 0.5), new Vec3(0, 0.5, 0.5));
    public static final UnitCell HCP = orthogonal(
            3,
            Math.sqrt(3),
            Math.sqrt(8.0 / 3),
            Vec3.ZERO,
            new Vec3(0.5, 0.5, 0),
            new Vec3(0.5, 5.0 / 6, 0.5),
            new Vec3(0, 1.0 / 3, 0.5));
    public static final UnitCell DIAMOND = orthogonal(
            3,
            1,
            1,
            Vec3.ZERO,
            new Vec3(0, 0.5, 0.5),
            new Vec3(0.5, 0, 0.5),
            new Vec3(0.5, 0.5, 0),
            new Vec3(0.25, 0.25, 0.25),
            new Vec3(0.25, 0.75, 0.75),
            new Vec3(0.75, 0.25, 0.75),
            new Vec3(0.75, 0.75, 0.25));
    public static final UnitCell SQ = orthogonal(2, 1, 1, Vec3.ZERO);
    public static final UnitCell SQ2 = orthogonal(2, 1, 1, Vec3.ZERO, new Vec3(0.5, 0.5, 0));
    public static final UnitCell HEX = orthogonal(2, Math.sqrt(3), 1, Vec3.ZERO, new Vec3(0.5, 0.5, 0));

    public UnitCell {
        basis = List.copyOf(basis);
        Require.between(dimension, 2, 3, "The dimension");
        Require.positive(Math.abs(a1.dot(a2.cross(a3))), "The volume that a1, a2 and a3 span");
        basis.forEach(site -> requireFractions(site, dimension, "A basis site"));
        if (dimension == 2 && (a1.z() != 0 || a2.z() != 0 || a3.x() != 0 || a3.y() != 0)) {
            throw new WhirlException("In 2-D, a1 and a2 must lie in the xy plane and a3 along z");
        }
    }

    private static UnitCell orthogonal(int dimension, double height, double depth, Vec3... basis) {
        return new UnitCell(
                dimension, new Vec3(1, 0, 0), new Vec3(0, height, 0), new Vec3(0, 0, depth), List.of(basis));
    }

    static void requireFractions(Vec3 point, int dimension, String what) {
        for (int axis = 0; axis < 3; axis++) {
            if (!(point.get(axis) >= 0 && point.get(axis) < 1) || (axis >= dimension && point.get(axis) != 0)) {
                throw new WhirlException(what + " needs coordinates from 0 to below 1, and z = 0 in 2-D");
            }
        }
    }

    /** The lattice constant that gives this many sites per unit volume. */
    public double constantAtDensity(double density) {
        double volume = Math.abs(a1.dot(a2.cross(a3)));
        return Math.pow(basis.size() / volume / Require.positive(density, "The density"), 1.0 / dimension);
    }
}
