package org.whirlmd.model;

/** What the two faces of the box along one axis do. */
public record Boundary(Face lower, Face upper) {
    public static final Boundary PERIODIC = new Boundary(Face.PERIODIC, Face.PERIODIC);
    public static final Boundary FIXED = new Boundary(Face.FIXED, Face.FIXED);
    public static final Boundary SHRINK = new Boundary(Face.SHRINK, Face.SHRINK);

    /** One face of the box. */
    public enum Face {
        /** Atoms that leave come back through the opposite face. */
        PERIODIC,
        /** The face stays put, and an atom that crosses it is lost. */
        FIXED,
        /** The face follows the outermost atom. */
        SHRINK,
        /** The face follows the outermost atom, but never moves inside its first position. */
        SHRINK_WITH_MINIMUM;

        /** The letter that stands for this face in scripts and dumps. */
        public char letter() {
            return switch (this) {
                case PERIODIC -> 'p';
                case FIXED -> 'f';
                case SHRINK -> 's';
                case SHRINK_WITH_MINIMUM -> 'm';
            };
        }

        /** The inverse of {@link #letter()}. */
        public static Face of(char letter) {
            for (Face face : values()) {
                if (face.letter() == letter) {
                    return face;
                }
            }
            throw new WhirlException("'" + letter + "' is not a kind of boundary");
        }

        public boolean followsAtoms() {
            return this == SHRINK || this == SHRINK_WITH_MINIMUM;
        }
    }

    public Boundary {
        if ((lower == Face.PERIODIC) != (upper == Face.PERIODIC)) {
            throw new WhirlException("A periodic boundary needs both of its faces to be periodic");
        }
    }

    /** From one letter for both faces, or one for each. */
    public static Boundary of(String letters) {
        return new Boundary(Face.of(letters.charAt(0)), Face.of(letters.charAt(letters.length() - 1)));
    }

    /** The letters of both faces, such as {@code fs}. */
    public String letters() {
        return "" + lower.letter() + upper.letter();
    }

    public boolean isPeriodic() {
        return lower == Face.PERIODIC;
    }
}
