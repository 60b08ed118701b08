package org.whirlmd.model;

import java.util.Locale;

/** What atoms have besides id, type, position and velocity. */
public enum AtomStyle {
    ATOMIC,
    /** Charges. */
    CHARGE,
    /** Molecule ids and bonds. */
    BOND,
    /** Molecule ids, bonds and angles. */
    ANGLE,
    /** Molecule ids and every {@link TermKind}. */
    MOLECULAR,
    /** Charges, molecule ids and every {@link TermKind}. */
    FULL;

    public boolean hasCharges() {
        return this == CHARGE || this == FULL;
    }

    public boolean hasMolecules() {
        return has(TermKind.BOND);
    }

    public boolean has(TermKind kind) {
        return switch (this) {
            case ATOMIC, CHARGE -> false;
            case BOND -> kind == TermKind.BOND;
            case ANGLE -> kind == TermKind.BOND || kind == TermKind.ANGLE;
            case MOLECULAR, FULL -> true;
        };
    }

    /** The name in scripts and files. */
    public String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Refuses any types of a bonded term that this style does not have. */
    public void requireTypes(TermKind kind, int types) {
        require(types == 0 || has(kind), kind.noun() + " types");
    }

    void require(boolean present, String what) {
        if (!present) {
            throw new WhirlException("Atom style " + spelling() + " has no " + what);
        }
    }
}
