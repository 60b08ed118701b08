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
    /** Whether the cycle begins by sorting, by writing the sites, and by building the lists. */
    static final int SORT = 8, PLACE = 9, LIST = 10;
    /** How many half kicks a measurement applies. */
    static final int HALF_KICKS = 11;
    /** Set when an atom has left the cells in which the sort would look for it. */
    static final int JUMPED = 12;
    /** Set when a list row does not fit. */
    static final int OVERFLOW = 13;
    /** For each axis, how many cells an atom may move between sorts. */
    static final int HOP = 14;
    /** How many atoms, from the first, the device moves. */
    static final int OWNED = 17;
    /** Where the four runs of halo slots begin or end; see {@link ExchangeTasksMixed#findHalos}. */
    static final int HALOS = 18;
    /** The two parcels of an exchange, each described by the words that follow. */
    static final int IN = 22, OUT = 28;

    static final int FIRST_FROM = 0, FIRST_TO = 1, SECOND_FROM = 2, OFFSET = 3, COUNT = 4, WIDTH = 5;
    /** How many atoms the staged chunk of a host-built list has. */
    static final int CHUNK = 34;

    static final int SIZE = 35;

    /** Threads in a block, unless tuned. A {@code @Parallel} loop covers a whole number of these. */
    static final int BLOCK = 128;

    private Control() {}
}
