package org.whirlmd.device;

/**
 * The words through which the host steers a cycle of tasks, and the tasks steer each other.
 *
 * <p>Step tasks alternate between two copies of the first three words. Each reads one and writes the other, so no
 * thread sees a word change under it, and no extra task is needed between steps.
 */
final class Control {
    /** Steps done; its lowest bit tells which half of the sites is current. */
    static final int DONE = 0;
    /** Set by any atom with that verdict; all later steps of the cycle then do nothing. */
    static final int STALE = 1, TROUBLE = 2;

    static final int COPY = 3;

    /** Steps stop when DONE reaches this. */
    static final int GOAL = 6;
    /** The value of DONE at which the stored forces are current and velocities are at a whole step; or -1. */
    static final int WHOLE_STEP = 7;
    /** Whether the cycle begins by sorting and listing. */
    static final int REBUILD = 8;
    /** How many half kicks a measurement applies. */
    static final int HALF_KICKS = 9;
    /** Set when an atom has left the cells in which the sort would look for it. */
    static final int JUMPED = 10;
    /** Set when a list row does not fit. */
    static final int OVERFLOW = 11;
    /** For each axis, how many cells an atom may move between sorts. */
    static final int HOP = 12;

    static final int SIZE = 15;

    /** Threads in a block. */
    static final int BLOCK = 128;

    private Control() {}
}
