package org.whirlmd.host;

import org.whirlmd.engine.Level;

/** One way to compute pair forces on the host. */
interface PairPath {
    /** Lists the neighbours of a part's atoms, which are freshly sorted. */
    void build(int part);

    /** Once every part has built, makes room for any list that did not fit; then all parts must build again. */
    default boolean growIfNeeded() {
        return false;
    }

    /**
     * Computes the forces on the whole team, after any first pass of a many-body potential. In a brick it begins before the
     * ghosts have come, and returns false if the processes' vote then calls it off.
     */
    boolean compute(Level level);

    /** Once every part has computed, finishes the force columns of a part's own atoms. */
    void collect(int part, Level level);

    /** The bytes that the lists and buffers take. */
    long bytes();
}
