package org.whirlmd.dynamics;

import java.util.Locale;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Box;
import org.whirlmd.model.WhirlException;

/** The side of the box on which a flat wall stands. */
public enum Side {
    XLO,
    XHI,
    YLO,
    YHI,
    ZLO,
    ZHI;

    /** The side at the lower or upper end of axis 0, 1 or 2. */
    public static Side of(int axis, boolean upper) {
        return values()[2 * axis + (upper ? 1 : 0)];
    }

    public int axis() {
        return name().charAt(0) - 'X';
    }

    /** 1 or -1: the direction along the axis from the wall to the atoms. */
    public int inward() {
        return name().endsWith("LO") ? 1 : -1;
    }

    /** Where this face of a box is. */
    public double edge(Box box) {
        return (inward() > 0 ? box.lo() : box.hi()).get(axis());
    }

    /** Checks that a wall can stand here. */
    public void require(Box box, boolean mayBePeriodic) {
        if (axis() >= box.dimension()) {
            throw new WhirlException("A 2-D simulation cannot have a wall at " + this);
        }
        if (box.isPeriodic(axis()) && !mayBePeriodic) {
            throw new WhirlException("The wall at " + this + " needs a boundary that is not periodic");
        }
    }

    /** How far an atom is in front of a wall at this coordinate. */
    Scalar distance(Atom atom, Scalar wall) {
        Scalar own = atom.wrapped().get(axis());
        return inward() > 0 ? own.minus(wall) : wall.minus(own);
    }

    /** The vector of this length that points from the wall to the atoms. */
    Vector normal(Scalar length) {
        return Vector.ZERO.with(axis(), length.times(inward()));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
