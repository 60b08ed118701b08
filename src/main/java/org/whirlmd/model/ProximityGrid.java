package org.whirlmd.model;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Linked cells over a growing set of atoms, to tell whether a point keeps its distance from all of them. */
final class ProximityGrid {
    private static final int NONE = -1;

    /** Beyond so many pairs in a cell for each atom, the cells are too large. */
    private static final int MOST_CROWDING = 8;

    /** Tells whether an atom near the point counts. */
    interface Test {
        /** With {@code image}, it is a periodic image of the atom that is near. */
        boolean counts(int atom, boolean image);
    }

    private final Box box;
    private final Atoms atoms;
    private final double distance;
    private final int[] cells = {1, 1, 1};
    private final long[] strides = new long[3];
    private final int[] firstInCell, nextInCell, inCell;
    private int binned;

    /** The number of pairs of atoms that share a cell. */
    private long crowding;

    private boolean folded;

    ProximityGrid(Box box, Atoms atoms, double distance, int capacity) {
        this.box = box;
        this.atoms = atoms;
        this.distance = distance;
        nextInCell = new int[capacity];
        firstInCell = new int[capacity + 1];
        inCell = new int[capacity + 1];
        divide(Math.pow(capacity, 1.0 / box.dimension()));
        Arrays.setAll(strides, axis -> axis == 0 ? 1 : strides[axis - 1] * cells[axis - 1]);
    }

    private void divide(double mostPerAxis) {
        for (int axis = 0; axis < box.dimension(); axis++) {
            cells[axis] = (int) Math.max(1, Math.min(box.width(axis) / distance, mostPerAxis));
        }
        Arrays.fill(firstInCell, NONE);
        binned = 0;
    }

    /** The rising indices of the atoms near a point. */
    int[] near(Vec3 point) {
        IntStream.Builder near = IntStream.builder();
        isClear(point, (other, _) -> {
            near.add(other);
            return false;
        });
        return near.build().sorted().distinct().toArray();
    }

    boolean isClear(Vec3 point) {
        return isClear(point, (_, _) -> true);
    }

    /** Takes in the atoms that have been added. Until there are more, several threads may then ask at once. */
    void update() {
        while (binned < atoms.count()) {
            Vec3 fractions = box.fractions(Vec3.at(atoms.positions(), binned));
            int cell = cell(slab(fractions, 0, 0) + slab(fractions, 1, 0) + slab(fractions, 2, 0));
            nextInCell[binned] = firstInCell[cell];
            firstInCell[cell] = binned++;
            crowding += inCell[cell]++;
            if (!folded && crowding > (long) MOST_CROWDING * binned) {
                // The atoms fill little of the box, so cells become as small as they may, and share their lists at
                // random.
                folded = true;
                divide(1 << 30);
                strides[1] = 0x9E3779B97F4A7C15L;
                strides[2] = 0xC2B2AE3D27D4EB4FL;
            }
        }
    }

    boolean isClear(Vec3 point, Test test) {
        update();
        Vec3 fractions = box.fractions(point);
        long[] slabs = new long[9];
        Arrays.setAll(slabs, at -> slab(fractions, at / 3, at % 3 - 1));
        for (int near = 0; near < 27; near++) {
            int cell = cell(slabs[near % 3] + slabs[3 + near / 3 % 3] + slabs[6 + near / 9]);
            for (int atom = firstInCell[cell]; atom != NONE; atom = nextInCell[atom]) {
                Vec3 apart = box.fractions(Vec3.at(atoms.positions(), atom)).minus(fractions);
                Vec3 nearest = new Vec3(nearest(apart, 0), nearest(apart, 1), nearest(apart, 2));
                if (box.span(nearest).norm() < distance
                        && test.counts(atom, nearest.minus(apart).norm() > 0)) {
                    return false;
                }
            }
        }
        return true;
    }

    private double nearest(Vec3 apart, int axis) {
        return apart.get(axis) - (box.isPeriodic(axis) ? Math.rint(apart.get(axis)) : 0);
    }

    private int cell(long slabs) {
        return folded ? Math.floorMod(slabs, firstInCell.length) : (int) slabs;
    }

    /** One axis's part in the number of a cell. */
    private long slab(Vec3 fractions, int axis, int offset) {
        return strides[axis]
                * Math.floorMod((long) Math.floor(fractions.get(axis) * cells[axis]) + offset, cells[axis]);
    }
}
