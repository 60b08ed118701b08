package org.whirlmd.dynamics.program;

/**
 * A part of a step that all atoms must finish before the next begins.
 *
 * @param from where its passes or instructions begin in the code
 * @param opcodes the kinds of pass that it has
 * @param sums how many sums over atoms it leaves in the frame
 * @param maxima a bit for each of those that is a maximum instead
 * @param moves whether sites follow the atoms afterwards; forces always come next
 */
public record Stage(Kind kind, int from, int to, int opcodes, int sums, int maxima, boolean moves) {
    public static final int MOST_SUMS = 16;
    public static final Stage FORCES = new Stage(Kind.FORCES, 0, 0, 0, 0, 0, false);
    public static final Stage MEASURED_FORCES = new Stage(Kind.MEASURED_FORCES, 0, 0, 0, 0, 0, false);

    public enum Kind {
        FORCES,
        /** Forces with energies and virials. */
        MEASURED_FORCES,
        /** Passes over the atoms. */
        ATOMS,
        /** Arithmetic on single numbers, such as a thermostat's chain. */
        GLOBAL
    }

    public boolean computesForces() {
        return kind == Kind.FORCES || kind == Kind.MEASURED_FORCES;
    }

    /** 1 if this sum is a maximum, else 0. */
    public int greatest(int sum) {
        return maxima >> sum & 1;
    }
}
