package org.whirlmd.distributed;

import java.util.Arrays;
import org.whirlmd.engine.Chart;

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

    boolean isOwn(int atom, Bricks bricks) {
        return Chart.isOwn(fractions[0][atom], fractions[1][atom], fractions[2][atom], bricks.chart) != 0;
    }

    boolean isInner(int atom, Bricks bricks) {
        return Chart.isInner(fractions[0][atom], fractions[1][atom], fractions[2][atom], bricks.chart) != 0;
    }

    /** Moves a run of places to an earlier index. */
    void move(int from, int to, int length) {
        for (double[] values : fractions) {
            System.arraycopy(values, from, values, to, length);
        }
    }

    void copy(int from, int to) {
        for (double[] values : fractions) {
            values[to] = values[from];
        }
    }

    /** The rank of the process in whose brick an atom is. */
    int owner(int atom, Bricks bricks) {
        return Chart.owner(fractions[0][atom], fractions[1][atom], fractions[2][atom], bricks.chart);
    }
}
