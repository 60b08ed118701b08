package org.whirlmd.engine;

/** How much of the energy and virial a force computation gives. */
public enum Level {
    NONE,
    /** Their sums are right, but a pair's part may all be booked to one of its atoms. */
    TOTAL,
    /** Each atom has half of each of its pairs'. */
    PER_ATOM
}
