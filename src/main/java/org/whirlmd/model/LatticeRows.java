package org.whirlmd.model;

import java.util.BitSet;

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

    /** The sites of a row that are in the box and the region, numbered cell by cell. */
    BitSet select(int row) {
        BitSet chosen = new BitSet();
        for (int index = 0, sites = Math.multiplyExact(cellsAlong[0], basis.length); index < sites; index++) {
            if (holds(row, index)) {
                chosen.set(index);
            }
        }
        return chosen;
    }

    void visit(int row, BitSet chosen, Visitor visitor) {
        for (int index = chosen.nextSetBit(0), rank = 0; index >= 0; index = chosen.nextSetBit(index + 1)) {
            visitor.visit(rank++, index % basis.length, position(row, index));
        }
    }

    private boolean holds(int row, int index) {
        Vec3 position = position(row, index);
        return inside.contains(box.fractions(position)) && region.contains(position);
    }

    private Vec3 position(int row, int index) {
        Vec3 site = basis[index % basis.length];
        int i = first[0] + index / basis.length, j = first[1] + row % cellsAlong[1], k = first[2] + row / cellsAlong[1];
        return lattice.position(new Vec3(i + site.x(), j + site.y(), k + site.z()));
    }

    private double tolerance(int axis) {
        return box.isPeriodic(axis) ? FACE_TOLERANCE : 0;
    }
}
