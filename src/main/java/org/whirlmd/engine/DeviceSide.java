package org.whirlmd.engine;

import org.whirlmd.neighbor.Peers;

/**
 * A device back end that can leave its last atoms to the host. It holds and sorts all atoms, but steps and measures only
 * the first so many. In a {@link Setup#linked} job it steps all, and leaves only pair forces to the host.
 */
public interface DeviceSide extends BrickSide {
    /** Starting TornadoVM and compiling a simple job's kernels, on an H100. */
    double COMPILE_SECONDS = 4;

    /**
     * The atoms near the two cuts, which each side needs from the other.
     *
     * @param ofHost device atoms, in the first and the last layers of the device's range
     * @param ofDevice host atoms, likewise
     */
    record Halos(Span ofHost, Span ofDevice) {}

    /** Sorts all atoms and keeps the first {@code owned}. {@link #list} must follow, unless this stalls. */
    Halos divide(int owned);

    void list();

    /**
     * Admits a brick's whole cargo, keeps the first {@code owned} of its sorted atoms and ghosts, and lists those.
     *
     * @param border takes the slots of the cargo's border
     */
    Halos admitAndDivide(Setup setup, Cargo cargo, Peers peers, int owned, int[] border);

    /**
     * An exchange with the host's side, whose parcels' spans are of slots. It overwrites the atoms of one parcel, runs
     * all the stages of an agenda, and then fills the other parcel. In a linked job the first parcel holds force
     * columns, which are added.
     */
    void swap(Parcel in, Agenda agenda, Parcel out);
}
