package org.whirlmd.dynamics.minimize;

/** Why a minimisation ended. */
public enum Stop {
    ENERGY_TOLERANCE,
    FORCE_TOLERANCE,
    MAX_ITERATIONS,
    MAX_EVALUATIONS,
    /** The energy does not fall along the search direction, as when all forces are zero. */
    NOT_DOWNHILL,
    /** No step along the search direction lowers the energy by more than its rounding or its jumps at the cutoff. */
    NO_STEP,
    /** The slope along the search direction is zero, or does not change. */
    FLAT,
    /** {@link Fire} has gone uphill too often in a row. */
    UPHILL,
    /** An observer stopped it. */
    INTERRUPTED
}
