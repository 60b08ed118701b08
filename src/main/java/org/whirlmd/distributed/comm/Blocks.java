package org.whirlmd.distributed.comm;

/** How a buffer divides into one block for each process, end to end in the order of ranks. Lengths are in bytes. */
public final class Blocks {
    private final long[] offsets;
    private long smallest;
    private long largest;

    /** Empty blocks. */
    public Blocks(int processes) {
        offsets = new long[processes + 1];
    }

    public Blocks setEach(long bytes) {
        for (int rank = 0; rank < count(); rank++) {
            offsets[rank + 1] = bytes;
        }
        return accumulate();
    }

    public Blocks set(long[] lengths) {
        if (lengths.length != count()) {
            throw new IllegalArgumentException(lengths.length + " lengths for " + count() + " processes");
        }
        System.arraycopy(lengths, 0, offsets, 1, count());
        return accumulate();
    }

    /** Takes the lengths from a message. */
    Blocks set(Buffer lengths) {
        lengths.getLongs(0, offsets, 1, count());
        return accumulate();
    }

    public int count() {
        return offsets.length - 1;
    }

    /** Where a block starts; for the rank after the last, the total. */
    public long offset(int rank) {
        return offsets[rank];
    }

    public long length(int rank) {
        return offsets[rank + 1] - offsets[rank];
    }

    public long total() {
        return offsets[count()];
    }

    long smallest() {
        return smallest;
    }

    long largest() {
        return largest;
    }

    boolean uniform() {
        return smallest == largest;
    }

    void putLengths(Buffer into) {
        for (int rank = 0; rank < count(); rank++) {
            into.putLong(length(rank));
        }
    }

    private Blocks accumulate() {
        smallest = Long.MAX_VALUE;
        largest = 0;
        for (int end = 1; end < offsets.length; end++) {
            smallest = Math.min(smallest, offsets[end]);
            largest = Math.max(largest, offsets[end]);
            offsets[end] += offsets[end - 1];
        }
        if (smallest < 0) {
            throw new IllegalArgumentException("A block cannot have " + smallest + " bytes");
        }
        return this;
    }
}
