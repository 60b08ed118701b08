package org.whirlmd.distributed.comm;

/**
 * The lengths of an all-to-all, as one process sees them. {@link Communicator#route} works them out, and they serve any
 * number of exchanges.
 */
public final class Routes {
    final Blocks outgoing;
    final Blocks incoming;

    // These three hold for all processes together, so that all choose the same algorithm.
    long largestBlock;
    long largestTotal;
    boolean uniform = true;

    /** Routes that carry nothing. */
    public Routes(int processes) {
        outgoing = new Blocks(processes);
        incoming = new Blocks(processes);
    }

    /** Every process sends this much to every process. */
    public Routes setEach(long bytes) {
        outgoing.setEach(bytes);
        incoming.setEach(bytes);
        largestBlock = bytes;
        largestTotal = outgoing.total();
        uniform = true;
        return this;
    }

    /** Where the block from a process starts in what this one receives. */
    public long offsetFrom(int rank) {
        return incoming.offset(rank);
    }

    public long lengthFrom(int rank) {
        return incoming.length(rank);
    }
}
