package org.whirlmd.model;

import java.util.Arrays;

/** Linked cells over a growing set of atoms, to tell whether a point keeps its distance from all of them. */
final class ProximityGrid {
    private static final int NONE = -1;

    /** Tells whether an atom near the point counts. */
    interface Test {
        /** With {@code image}, it is a periodic image of the atom that is near. */
        boolean counts(int atom, boolean image);
    }

    private final Box box;
    private final Atoms atoms;
    private final double distance;
    private final int[] cells = {1, 1, 1};
    private final int[] firstInCell;
    private final int[] nextInCell;
    private int binned;

    ProximityGrid(Box box, Atoms atoms, double distance, int capacity) {
        this.box = box;
        this.atoms = atoms;
        this.distance = distance;
        double mostPerAxis = Math.pow(capacity, 1.0 / box.dimension());
        for (int axis = 0; axis < box.dimension(); axis++) {
            cells[axis] = (int) Math.max(1, Math.min(box.width(axis) / distance, mostPerAxis));
        }
        firstInCell = new int[cells[0] * cells[1] * cells[2]];
        Arrays.fill(firstInCell, NONE);
        nextInCell = new int[capacity];
    }

    boolean isClear(Vec3 point) {
        return isClear(point, (_, _) -> true);
    }

    /** Takes in the atoms that have been added. Until there are more, several threads may then ask at once. */
    void update() {
        for (; binned < atoms.count(); binned++) {
            int cell = cell(box.fractions(Vec3.at(atoms.positions(), binned)), 0, 0, 0);
            nextInCell[binned] = firstInCell[cell];
            firstInCell[cell] = binned;
        }
    }

    boolean isClear(Vec3 point, Test test) {
        update();
        Vec3 fractions = box.fractions(point);
        for (int near = 0; near < 27; near++) {
            int cell = cell(fractions, near % 3 - 1, near / 3 % 3 - 1, near / 9 - 1);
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

    private int cell(Vec3 fractions, int offsetA, int offsetB, int offsetC) {
        return (slab(fractions, 2, offsetC) * cells[1] + slab(fractions, 1, offsetB)) * cells[0]
                + slab(fractions, 0, offsetA);
    }

    private int slab(Vec3 fractions, int axis, int offset) {
        return Math.floorMod((long) Math.floor(fractions.get(axis) * cells[axis]) + offset, cells[axis]);
    }
}
