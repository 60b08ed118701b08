package org.whirlmd.model;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of bonded terms. */
public enum TermKind {
    BOND(2, "Bond"),
    ANGLE(3, "Angle"),
    DIHEDRAL(4, "Dihedral"),
    IMPROPER(4, "Improper");

    private final int atoms;
    private final String title;

    TermKind(int atoms, String title) {
        this.atoms = atoms;
        this.title = title;
    }

    /** The kind whose {@link #noun()} begins a word, in either case. */
    public static Optional<TermKind> starting(String word) {
        return Stream.of(values())
                .filter(kind -> word.startsWith(kind.noun()) || word.startsWith(kind.title))
                .findFirst();
    }

    /** How many atoms one term joins. */
    public int atoms() {
        return atoms;
    }

    /** Such as "Bond". */
    public String title() {
        return title;
    }

    /** Such as "bond". */
    public String noun() {
        return title.toLowerCase(Locale.ROOT);
    }
}
