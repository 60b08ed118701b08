package org.whirlmd.model;

/** An endless crystal: a unit cell that is scaled, then rotated, then shifted. Immutable. */
public final class Lattice {
    private static final Matrix IDENTITY = new Matrix(new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1));

    private final UnitCell cell;
    private final double constant;
    private final Matrix edges;
    private final Matrix rotation;
    private final Vec3 spacing;
    private final Vec3 origin;

    private Lattice(UnitCell cell, double constant, Matrix rotation, Vec3 spacing, Vec3 origin) {
        this.cell = cell;
        this.constant = Require.positive(constant, "The lattice constant");
        this.edges = new Matrix(cell.a1(), cell.a2(), cell.a3()).transposed();
        this.rotation = rotation;
        this.spacing = spacing;
        this.origin = origin;
    }

    /** The lattice with this constant, in length units. */
    public static Lattice of(UnitCell cell, double constant) {
        return new Lattice(cell, constant, IDENTITY, Vec3.ZERO, Vec3.ZERO).rotatedBy(IDENTITY);
    }

    /** The lattice with this many sites per unit volume. */
    public static Lattice atDensity(UnitCell cell, double density) {
        return of(cell, cell.constantAtDensity(density));
    }

    /** Turns these three crystal directions onto x, y and z, and sets the spacing to the turned cell's extent. */
    public Lattice oriented(Vec3 x, Vec3 y, Vec3 z) {
        if (x.dot(y) != 0 || y.dot(z) != 0 || x.dot(z) != 0 || !(x.cross(y).dot(z) > 0)) {
            throw new WhirlException("The three orient directions must be perpendicular and right-handed");
        }
        if (cell.dimension() == 2 && (x.z() != 0 || y.z() != 0)) {
            throw new WhirlException("In 2-D, the x and y orient directions must lie in the xy plane");
        }
        return rotatedBy(new Matrix(x.unit("A direction"), y.unit("A direction"), z.unit("A direction")));
    }

    /** Replaces the spacing by these multiples of the lattice constant. */
    public Lattice withSpacing(Vec3 multiples) {
        for (int axis = 0; axis < 3; axis++) {
            Require.positive(multiples.get(axis), "The lattice spacing");
        }
        return new Lattice(cell, constant, rotation, multiples.times(constant), origin);
    }

    /** Shifts the crystal by these fractions of the spacing. */
    public Lattice withOrigin(Vec3 fractions) {
        UnitCell.requireFractions(fractions, cell.dimension(), "The lattice origin");
        return new Lattice(cell, constant, rotation, spacing, fractions);
    }

    public UnitCell cell() {
        return cell;
    }

    /** The length of one lattice unit along x, y and z. */
    public Vec3 spacing() {
        return spacing;
    }

    /** Where a point lies, given in multiples of the cell's edges. The order of operations gives LAMMPS's bits. */
    public Vec3 position(Vec3 cells) {
        return rotation.times(edges.times(cells).times(constant)).plus(spacing.times(origin));
    }

    /** The inverse of {@link #position}. */
    Vec3 cells(Vec3 position) {
        Vec3 unrotated = rotation.transposed().times(position.minus(spacing.times(origin)));
        return edges.inverse().times(unrotated.times(1 / constant));
    }

    private Lattice rotatedBy(Matrix turn) {
        Lattice unshifted = new Lattice(cell, constant, turn, Vec3.ZERO, Vec3.ZERO);
        return new Lattice(
                cell, constant, turn, Bounds.UNIT_CUBE.map(unshifted::position).size(), origin);
    }
}
