package org.whirlmd.model;

/** The lattice sites in a box and a region, by rows of unit cells along the first edge, in the order of their ids. */
final class LatticeRows {
    /** Periodic faces are moved down by this fraction of the box, so that rounding neither doubles nor drops a site. */
    private static final double FACE_TOLERANCE = 1e-6;

    interface Visitor {
        /**
         * Takes one site.
         *
         * @param rank how many sites came before it in the row
         * @param site its index in the unit cell's basis
         */
        void visit(int rank, int site, Vec3 position);
    }

    private final Lattice lattice;
    private final Box box;
    private final Region region;
    private final Vec3[] basis;
    private final Bounds inside;
    private final int[] first = new int[3];
    private final int[] cellsAlong = {1, 1, 1};

    /** Searches the space {@code cells}, given in multiples of the unit cell's edges. */
    LatticeRows(Lattice lattice, Box box, Bounds cells, Region region) {
        this.lattice = lattice;
        this.box = box;
        this.region = region;
        basis = lattice.cell().basis().toArray(Vec3[]::new);
        Vec3 tolerance = new Vec3(tolerance(0), tolerance(1), tolerance(2));
        // The upper faces are open, and a periodic one is moved twice as far as its lower partner.
        Vec3 top = Bounds.UNIT_CUBE.hi().minus(tolerance.times(2));
        inside = new Bounds(
                tolerance.times(-1), new Vec3(Math.nextDown(top.x()), Math.nextDown(top.y()), Math.nextDown(top.z())));
        for (int axis = 0; axis < box.dimension(); axis++) {
            first[axis] = (int) cells.lo().get(axis) - 2;
            cellsAlong[axis] = (int) cells.hi().get(axis) + 2 - first[axis];
        }
    }

    int count() {
        return Require.between((long) cellsAlong[1] * cellsAlong[2], 1, 1 << 30, "The number of rows of unit cells");
    }

    /** Returns the number of sites in the row. */
    int visit(int row, Visitor visitor) {
        int j = first[1] + row % cellsAlong[1];
        int k = first[2] + row / cellsAlong[1];
        int rank = 0;
        for (int i = first[0]; i < first[0] + cellsAlong[0]; i++) {
            for (int site = 0; site < basis.length; site++) {
                Vec3 position = lattice.position(new Vec3(i, j, k).plus(basis[site]));
                if (inside.contains(box.fractions(position)) && region.contains(position)) {
                    visitor.visit(rank++, site, position);
                }
            }
        }
        return rank;
    }

    private double tolerance(int axis) {
        return box.isPeriodic(axis) ? FACE_TOLERANCE : 0;
    }
}
