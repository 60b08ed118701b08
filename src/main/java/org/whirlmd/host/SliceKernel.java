package org.whirlmd.host;

/** The forces between one slice of a cluster and its partners. */
interface SliceKernel {
    /**
     * Leaves the slice's sums and its partners' in the ring; if measured, also keeps each pair's separation, force and
     * energy.
     *
     * @param atom where in the cluster the slice begins
     * @param from the first of its partners in the list, which end before {@code to}
     */
    void interact(int cluster, int atom, int from, int to, boolean measured);

    /** Hears that a pass over the list begins, for forces or for densities. */
    default void rewind() {}
}
