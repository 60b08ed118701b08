package org.whirlmd.distributed.comm;

import java.util.Optional;

/**
 * Point-to-point messages, which is all that the rest of this package needs. Messages between two processes with the
 * same tag arrive in order. A send may not complete before its receive has begun.
 */
interface Transport {
    int rank();

    int size();

    int localRank();

    int localSize();

    /** Begins a send, and returns its request. */
    int send(Buffer data, long offset, int bytes, int peer, int tag);

    /** Begins to receive a message of exactly this length, and returns the request. Another length is an error. */
    int receive(Buffer data, long offset, int bytes, int peer, int tag);

    /** Whether a request has completed. If so, its number is free for another. */
    boolean test(int request);

    /** The length of the next message that no receive has claimed, or -1 if none has come. */
    int probe(int peer, int tag);

    /** The collectives that come with the transport. */
    default Optional<Collectives> collectives() {
        return Optional.empty();
    }

    static void requireLength(int arrived, int expected) {
        if (arrived != expected) {
            throw new IllegalStateException("A message of " + arrived + " bytes came in place of one of " + expected);
        }
    }

    /** A library's own algorithms. The lengths and offsets of a call must fit an int. */
    interface Collectives extends Rooted, AllGather, AllToAll, Barrier {}
}
