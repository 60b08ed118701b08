package org.whirlmd.model;

import java.util.EnumSet;
import java.util.Set;

/** A source of energy or of pressure. */
public enum Contribution {
    KINETIC,
    PAIR,
    BOND,
    ANGLE,
    DIHEDRAL,
    IMPROPER,
    KSPACE,
    /** Fixes that count towards the energy or the virial. */
    FIX;

    public static Set<Contribution> all() {
        return EnumSet.allOf(Contribution.class);
    }

    /** All but the motion of the atoms. */
    public static Set<Contribution> potential() {
        return EnumSet.complementOf(EnumSet.of(KINETIC));
    }
}
