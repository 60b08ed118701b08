package org.whirlmd.execution;

/** The width of pair arithmetic. Positions, velocities and totals are doubles in both. */
public enum Precision {
    /** Float pair arithmetic on fixed-point separations: the RMS force error is below 2e-5 of the RMS force. */
    MIXED,
    /** Double throughout. */
    DOUBLE
}
