package org.whirlmd.engine;

import org.whirlmd.neighbor.Peers;

/**
 * A back end that can run one process's brick of a job. It steps, measures and stores only the atoms that it owns, and
 * never rebuilds its lists by itself.
 */
public interface BrickSide extends Stepper {
    /** Through how many neighbour lists, one after another, it needs ghosts for a job: 1 or 2. */
    int ghostHops(Setup setup);

    /**
     * Whether, for the job that is being loaded, only one process computes a pair that crosses a plane, and returns the
     * ghost's force. A collective, with the same answer for all.
     */
    default boolean halvesPairs(Setup setup, Peers peers) {
        return false;
    }

    /**
     * Takes a brick's atoms and ghosts in place of any that it had, and builds their lists. Forces must come next. A cargo
     * that is not whole joins the atoms that it kept; it may make that whole instead.
     */
    void admit(Setup setup, Cargo cargo, Peers peers);

    /** Puts the atoms that it owns into the cargo, which it empties first. */
    void release(Cargo cargo);

    /**
     * In place of {@link #release}: packs the leavers and exports that the chart of the last whole cargo calls for, and
     * {@linkplain Cargo#leaveBehind keeps} the rest. Its atoms do not change until it admits the cargo.
     *
     * @return false if it cannot, now or ever
     */
    default boolean sift(Cargo cargo) {
        return false;
    }

    /** After admitting a cargo that is not whole: whether its atoms have all their partners, and room for their lists. */
    default boolean isSettled() {
        return true;
    }

    /**
     * Moves ghosts to the positions in one parcel, runs all the stages of an agenda, and fills the other parcel with the
     * positions of exports. The parcels' spans are of the cargo's {@linkplain Cargo#border border}.
     */
    void exchange(Parcel in, Agenda agenda, Parcel out);

    /**
     * The same for positions that may still be on their way, in which case the agenda begins with forces. If those are
     * called off, it runs no stage.
     */
    default void exchange(Arrival in, Agenda agenda, Parcel out) {
        if (in.await()) {
            exchange(in.parcel(), agenda, out);
        }
    }

    /** Brings the entries at some indices of the program's store up to date, if it works on a copy. */
    default void readTables(int[] entries) {}

    /** The reverse, after the caller has changed them. */
    default void writeTables(int[] entries) {}

    /**
     * Whether an exchange that moves atoms ends by {@linkplain Peers#beginForward sending} what ghosts need, in a form
     * of its own. Its parcels are then empty.
     */
    default boolean sendsPositions() {
        return false;
    }

    /** Whether an owned atom has outrun the lists. If so, it must be given atoms anew before the next forces. */
    boolean stale();
}
