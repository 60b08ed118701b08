package org.whirlmd.model;

import java.util.BitSet;

/** The lattice sites in a box and a region, by rows of unit cells along the first edge, in the order of their ids. */
final class LatticeRows {
    /** Periodic faces are moved down by this fraction of the box, so that rounding neither doubles nor drops a site. */
    private static final double FACE_TOLERANCE = 1e-6;

    private static final double BYTES_PER_ROW = 64;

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
    private final Bounds inside, near;
    private final Vec3 step;
    private final int[] first = new int[3];
    private final int[] cellsAlong = {1, 1, 1};

    /** Searches a space, which {@code cells} encloses in multiples of the unit cell's edges. */
    LatticeRows(Lattice lattice, Box box, Bounds space, Bounds cells, Region region) {
        Vec3 margin = Bounds.UNIT_CUBE.map(lattice::position).size().times(2);
        near = new Bounds(space.lo().minus(margin), space.hi().plus(margin));
        step = lattice.position(new Vec3(1, 0, 0)).minus(lattice.position(Vec3.ZERO));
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
        Require.memory(BYTES_PER_ROW * cellsAlong[1] * cellsAlong[2], 1, "The rows of unit cells in the space to fill");
        return Require.between((long) cellsAlong[1] * cellsAlong[2], 1, 1 << 30, "The number of rows of unit cells");
    }

    /** The sites of a row that are in the box and the region, numbered cell by cell. */
    BitSet select(int row) {
        BitSet chosen = new BitSet();
        Stretch stretch = stretch(row);
        for (int index = 0, sites = Math.multiplyExact(stretch.cells, basis.length); index < sites; index++) {
            Vec3 position = position(row, stretch.from, index);
            if (inside.contains(box.fractions(position)) && region.contains(position)) {
                chosen.set(index);
            }
        }
        return chosen;
    }

    void visit(int row, BitSet chosen, Visitor visitor) {
        int from = stretch(row).from;
        for (int index = chosen.nextSetBit(0), rank = 0; index >= 0; index = chosen.nextSetBit(index + 1)) {
            visitor.visit(rank++, index % basis.length, position(row, from, index));
        }
    }

    private record Stretch(int from, int cells) {}

    /** The part of a row that comes near the space. Of a long space that lies askew, that is very little. */
    private Stretch stretch(int row) {
        Vec3 start = position(row, 0, 0);
        double from = first[0], to = (double) first[0] + cellsAlong[0];
        for (int axis = 0; axis < box.dimension(); axis++) {
            // A row that does not move along the axis gets infinite limits, of one sign if it misses the space.
            double one = (near.lo().get(axis) - start.get(axis)) / step.get(axis),
                    other = (near.hi().get(axis) - start.get(axis)) / step.get(axis);
            from = Math.max(from, Math.floor(Math.min(one, other)));
            to = Math.min(to, Math.ceil(Math.max(one, other)));
        }
        return from < to ? new Stretch((int) from, (int) (to - from)) : new Stretch(0, 0);
    }

    private Vec3 position(int row, int from, int index) {
        Vec3 site = basis[index % basis.length];
        int i = from + index / basis.length, j = first[1] + row % cellsAlong[1], k = first[2] + row / cellsAlong[1];
        return lattice.position(new Vec3(i + site.x(), j + site.y(), k + site.z()));
    }

    private double tolerance(int axis) {
        return box.isPeriodic(axis) ? FACE_TOLERANCE : 0;
    }
}
