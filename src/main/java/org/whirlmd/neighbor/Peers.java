package org.whirlmd.neighbor;

import java.lang.foreign.MemorySegment;

/** The processes that share a job, for forces that need them in mid-computation. All must make the same calls. */
public interface Peers extends Traders {
    /** Replaces each value by the greatest that any process has. */
    void max(double[] values);

    /**
     * Begins to send so many bytes for each exported atom, and to receive as many for each ghost. Only one forward or reverse
     * transfer is open at a time.
     */
    void beginForward(MemorySegment exports, int bytes);

    /** Begins to send so many bytes for each ghost to its owner, and to receive as many for each exported atom. */
    void beginReverse(MemorySegment ghosts, int bytes);

    /** Whether the open transfer is complete. Asking now and then keeps it moving. */
    boolean hasArrived();

    /** Waits for the open transfer, and writes what it brought. */
    void finish(MemorySegment values);

    /** Where only one process computes a pair across a plane, whether this one does for the pairs of a ghost. */
    boolean computesPairsOf(int ghost);
}
