package org.whirlmd.device;

/**
 * The words through which the host steers a graph of tasks, and the tasks steer each other. After the common words comes
 * an <i>order</i> for each {@link Slot} of the graph, which says what the slot is to do this time, if anything.
 */
final class Control {
    /** The first slot that does nothing, whatever its order. A slot whose atoms need a new list or help lowers it. */
    static final int STOP = 0;
    /** Set by any atom with that verdict. */
    static final int STALE = 1, TROUBLE = 2;
    /** Where the current half of the sites begins as the graph starts. */
    static final int HALF = 3;
    /** Whether a cycle begins by sorting, by writing the sites, and by building the lists. */
    static final int SORT = 4, PLACE = 5, LIST = 6;
    /** Set when an atom has left the cells in which the sort would look for it. */
    static final int JUMPED = 7;
    /** Set when a list row does not fit. */
    static final int OVERFLOW = 8;
    /** For each axis, how many cells an atom may move between sorts. */
    static final int HOP = 9;
    /** How many atoms, from the first, the device moves. */
    static final int OWNED = 12;
    /** Where the four runs of halo slots begin or end; see {@link ExchangeTasksMixed#findHalos}. */
    static final int HALOS = 13;
    /** The two parcels of an exchange, each described by the words that follow. */
    static final int IN = 17, OUT = 23;

    static final int FIRST_FROM = 0, FIRST_TO = 1, SECOND_FROM = 2, OFFSET = 3, COUNT = 4, WIDTH = 5;
    /** How many motion columns are in use. */
    static final int COLUMNS = 29;
    /** How many atoms the staged chunk of a host-built list has. */
    static final int CHUNK = 30;

    /** Cleared by a task that computes forces, whatever its order. TornadoVM does not report a launch that fails. */
    static final int IDLE = 31;

    /** Set when an atom has more three-body bonds than there is room for. */
    static final int CROWDED = 32;
    /** How many atoms, from the first, get their pair forces from the device. */
    static final int PAIRED = 33;

    /** How many atoms leave a brick, and how many numbers its dispatch needs; see {@link MigrationTasks}. */
    static final int LEAVERS = 34, DISPATCHED = 35;

    /** What a brick's sort takes in: its arrivals, those and its ghosts together, and its exports. */
    static final int ARRIVALS = 36, NEWCOMERS = 37, EXPORTS = 38;

    /** Set when an atom of a brick lacks a partner, or is too far from its leader. */
    static final int INCOMPLETE = 39;

    /** 1 if {@link AuditTasksMixed} decide when the lists are stale; set once there is a stray for them to look at. */
    static final int AUDITED = 40, STRAYED = 41;
    /** How many entries of a brick's tables cross the bus. */
    static final int TABLE_COUNT = 42;

    /** 1 if an exchange is with the host's side of a hybrid run, and so by slots and not through a brick's border. */
    static final int SWAP = 43;

    /** The number of a brick's list build, and which of its atoms get pair forces; see {@link Interior}. */
    static final int BUILD = 44, PART = 45;

    /** For each axis, the first point and the length of a brick's {@link Window}. */
    static final int PATCH_FIRST = 46, PATCH_EXTENT = 49;

    static final int ORDERS = 52;

    // Offsets in an order.
    /** 1 to compute forces; 1 to run the code from FROM to TO; 1 to move the sites to their other half afterwards. */
    static final int FORCES = 0, RUNS = 1, MOVES = 2;

    static final int FROM = 3, TO = 4, STEP_LOW = 5, STEP_HIGH = 6;
    /** Where the current half of the sites begins. */
    static final int SITES = 7;
    /** How many sums to take, or to finish, and a bit for each that is a maximum. */
    static final int SUMS = 8, MAXIMA = 9;
    /** How many numbers of the frame to take from the host first, and to send to it last. */
    static final int TAKE = 10, SEND = 11;

    static final int ORDER_SIZE = 12;

    /** Threads in a block, unless tuned. A {@code @Parallel} loop covers a whole number of these. */
    static final int BLOCK = 128;

    private Control() {}
}
