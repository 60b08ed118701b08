package org.whirlmd.distributed.comm;

/**
 * What the collective algorithms of one process share. Only one runs at a time, and leaves no transfer open, so a single
 * tag serves them all.
 */
final class Workspace implements AutoCloseable {
    static final int TAG = Communicator.TAGS;

    private final Transport transport;
    private final Exchange exchange;
    private final Exchange[] lanes;
    private final Buffer[] scratch = {new Buffer(), new Buffer()};

    Workspace(Transport transport, int largestMessage) {
        this.transport = transport;
        exchange = new Exchange(transport, TAG, largestMessage);
        lanes = new Exchange[] {
            new Exchange(transport, TAG, largestMessage), new Exchange(transport, TAG, largestMessage)
        };
    }

    int rank() {
        return transport.rank();
    }

    int size() {
        return transport.size();
    }

    /** The rank at a distance around the ring of processes. */
    int neighbor(int distance) {
        return Math.floorMod(rank() + distance, size());
    }

    Exchange exchange() {
        return exchange;
    }

    /** One of two more exchanges, for transfers that are awaited apart. */
    Exchange lane(int index) {
        return lanes[index];
    }

    /** One of two buffers. Neither is asked to hold more than half of the scratch space. */
    Buffer scratch(int index) {
        return scratch[index];
    }

    @Override
    public void close() {
        scratch[0].close();
        scratch[1].close();
    }
}
