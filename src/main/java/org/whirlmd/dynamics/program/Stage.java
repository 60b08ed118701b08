package org.whirlmd.dynamics.program;

/**
 * A part of a step that all atoms must finish before the next begins.
 *
 * @param from where its passes or instructions begin in the code
 * @param opcodes the kinds of pass that it has from {@code lightEnd} on
 * @param sums how many sums over atoms it leaves in the frame
 * @param maxima a bit for each of those that is a maximum instead
 * @param moves whether sites follow the atoms afterwards; forces always come next
 * @param lightEnd where the {@link Op#LIGHT light} passes with which it begins end
 * @param lightOpcodes the kinds of those passes
 * @hidden
 */
public record Stage(
        Kind kind, int from, int to, int opcodes, int sums, int maxima, boolean moves, int lightEnd, int lightOpcodes) {
    public static final int MOST_SUMS = 16, MOST_INSTRUCTIONS = 512;
    public static final Stage FORCES = new Stage(Kind.FORCES, 0, 0);
    public static final Stage MEASURED_FORCES = new Stage(Kind.MEASURED_FORCES, 0, 0);

    public enum Kind {
        FORCES,
        /** Forces with energies and virials. */
        MEASURED_FORCES,
        /** Passes over the atoms. */
        ATOMS,
        /** Arithmetic on single numbers, such as a thermostat's chain. */
        GLOBAL
    }

    /** A stage with no passes. */
    Stage(Kind kind, int from, int to) {
        this(kind, from, to, 0, 0, 0, false, from, 0);
    }

    public boolean computesForces() {
        return kind == Kind.FORCES || kind == Kind.MEASURED_FORCES;
    }

    /** 1 if this sum is a maximum, else 0. */
    public int greatest(int sum) {
        return maxima >> sum & 1;
    }
}
