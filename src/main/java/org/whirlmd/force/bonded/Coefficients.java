package org.whirlmd.force.bonded;

import java.util.Arrays;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/** The numbers that were given for one type of bonded term, counted from 0. */
public final class Coefficients {
    /** Far beyond any force field, yet it bounds the work of a series. */
    private static final int MOST_MULTIPLICITY = 100;

    private final ParametricPotential owner;
    private final double[] values;

    Coefficients(ParametricPotential owner, double[] values) {
        this.owner = owner;
        this.values = values.clone();
        if (!Arrays.stream(values).allMatch(Double::isFinite)) {
            throw new WhirlException("The coefficients of " + owner + " must be finite: " + Arrays.toString(values));
        }
    }

    public int count() {
        return values.length;
    }

    public double get(int index) {
        requireCount(Math.max(index + 1, count()));
        return values[index];
    }

    /** An angle that was given in degrees. */
    public double radians(int index) {
        return Math.toRadians(get(index));
    }

    double[] from(int index) {
        return Arrays.copyOfRange(values, index, count());
    }

    int sign(int index) {
        if (Math.abs(get(index)) != 1) {
            throw new WhirlException("The sign d of " + owner + " must be 1 or -1, not " + get(index));
        }
        return (int) get(index);
    }

    int multiplicity(int index) {
        String what = "Coefficient " + (index + 1) + " of " + owner;
        if (get(index) % 1 != 0) {
            throw new WhirlException(what + " must be an integer, not " + get(index));
        }
        return Require.between((long) get(index), 0, MOST_MULTIPLICITY, what);
    }

    void requireCount(int count) {
        if (count != count()) {
            throw new WhirlException(
                    "The %s needs %s coefficients (%s), not %s".formatted(owner, count, owner.parameters(), count()));
        }
    }
}
