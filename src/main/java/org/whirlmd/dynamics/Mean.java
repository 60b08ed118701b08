package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;

/** The weighted mean of a vector over some atoms, as the two sums that make it. */
record Mean(Vector sum, Scalar weight) {
    static Mean of(Atom atom, Vector vector, Scalar weight) {
        return new Mean(atom.sum(vector.times(weight)), atom.sum(weight));
    }

    /** A group's centre of mass, with crossings of periodic boundaries undone. */
    static Mean centerOfMass(Code code, Group group) {
        return code.over(group, atom -> of(atom, atom.unwrapped(), atom.mass()));
    }

    /** Zero if there are no atoms. */
    Vector value() {
        return sum.times(weight.reciprocalOrZero());
    }
}
