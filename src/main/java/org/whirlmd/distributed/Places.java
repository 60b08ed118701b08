package org.whirlmd.distributed;

import java.util.Arrays;

/** Where some atoms are, as wrapped fractions of the box. */
final class Places {
    private final double[][] fractions = new double[3][0];
    private int count;

    int count() {
        return count;
    }

    /** Sets the number of atoms, and keeps the places of those that remain. */
    void resize(int atoms) {
        for (int axis = 0; axis < 3 && atoms > fractions[axis].length; axis++) {
            fractions[axis] = Arrays.copyOf(fractions[axis], atoms + atoms / 2);
        }
        count = atoms;
    }

    /** The live array, which may be longer than the count. */
    double[] along(int axis) {
        return fractions[axis];
    }

    /** Whether an atom is, along each axis, from one fraction up to another. */
    boolean isWithin(int atom, double[] from, double[] to) {
        double a = fractions[0][atom], b = fractions[1][atom], c = fractions[2][atom];
        return a >= from[0] && a < to[0] && b >= from[1] && b < to[1] && c >= from[2] && c < to[2];
    }

    void copy(int from, int to) {
        for (double[] values : fractions) {
            values[to] = values[from];
        }
    }

    /** The rank of the process in whose brick an atom is. */
    int owner(int atom, Bricks bricks) {
        return bricks.rank(
                bricks.layerAt(0, fractions[0][atom]),
                bricks.layerAt(1, fractions[1][atom]),
                bricks.layerAt(2, fractions[2][atom]));
    }
}
