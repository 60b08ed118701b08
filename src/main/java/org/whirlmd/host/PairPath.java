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

    /** Before the parts compute, runs on the whole team whatever first pass a many-body potential needs. */
    void prepare(Level level);

    /** Computes the forces of a part's lists. */
    void compute(int part, Level level);

    /** Once every part has computed, finishes the force columns of a part's own atoms. */
    void collect(int part, Level level);

    /** The bytes that the lists and buffers take. */
    long bytes();
}
