package org.whirlmd.neighbor;

import java.lang.foreign.MemorySegment;

/** The processes that share a job, for forces that need them in mid-computation. All must make the same calls. */
public interface Peers {
    /** An all-to-all. Both sides hold a block for each process, in the order of ranks. */
    interface Trade {
        void run(MemorySegment outgoing, MemorySegment incoming);

        /** Makes the next run settle the lengths, as the first does. Either all processes do that in a run, or none. */
        void reroute();
    }

    int rank();

    int count();

    /** Replaces the first values by their sums over all processes. */
    void sum(double[] values, int count);

    /** Sends a value for each exported atom, and receives one for each ghost. */
    void forward(double[] exports, double[] ghosts);

    /** Describes a trade in which this process sends each one so many bytes. That alone is no collective. */
    Trade route(long[] bytes);
}
