package org.whirlmd.distributed;

import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.whirlmd.distributed.comm.Buffer;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Exchange;
import org.whirlmd.distributed.comm.Routes;

/** Carries a record of numbers for each atom of a {@link Roster} to processes that do not know how many to expect. A delivery may throw {@link Unforeseen}. */
final class Post implements AutoCloseable {
    private static final int TAG = 100;

    /** Writes an atom's record. */
    interface Writer {
        void write(int atom, double[] records, int at);
    }

    /** After a delivery, where each rank's records begin among those that arrived, and after them their number. */
    final int[] starts;

    private final Communicator world;
    private final Exchange exchange;
    private final Buffer outgoing = new Buffer(), incoming = new Buffer();
    private final Routes routes;
    private final long[] lengths;
    private double[] records = {};
    private int width = 1;
    private @Nullable Residents residents;

    Post(Communicator world) {
        this.world = world;
        exchange = world.exchange(TAG);
        routes = new Routes(world.size());
        lengths = new long[world.size()];
        starts = new int[world.size() + 1];
    }

    /** Says whose origins the records have at this end. */
    void serve(Residents value) {
        residents = value;
    }

    /** Writes the records to send, and returns the roster's atoms in their order. */
    int[] fill(Roster roster, int recordWidth, Writer writer) {
        int[] atoms = roster.group();
        width = recordWidth;
        reserve(roster.count());
        for (int index = 0; index < roster.count(); index++) {
            writer.write(atoms[index], records, width * index);
        }
        Objects.requireNonNull(residents).dispatch(records, roster.count(), width);
        outgoing.clear().putDoubles(records, 0, width * roster.count());
        for (int rank = 0; rank < lengths.length; rank++) {
            lengths[rank] = (long) Double.BYTES * width * (roster.starts[rank + 1] - roster.starts[rank]);
        }
        return atoms;
    }

    /** Delivers records that are only for neighbours, each of which counts this process as its own. */
    void deliver(BitSet neighbors) {
        long offset = 0;
        for (int rank = 0; rank < lengths.length; offset += lengths[rank++]) {
            if (neighbors.get(rank)) {
                exchange.send(outgoing, offset, lengths[rank], rank);
            }
        }
        incoming.clear();
        for (int rank = 0; rank < lengths.length; rank++) {
            noteArrival(rank, neighbors.get(rank) ? exchange.receiveAppending(incoming, rank) : 0);
        }
        exchange.await();
        read();
    }

    /** Delivers records that may be for any process. */
    void deliverAnywhere() {
        world.allToAll(outgoing, incoming, world.route(lengths, routes));
        for (int rank = 0; rank < lengths.length; rank++) {
            noteArrival(rank, routes.lengthFrom(rank));
        }
        read();
    }

    int arrived() {
        return starts[lengths.length];
    }

    /** The records that arrived, in the order of their senders' ranks. */
    double[] records() {
        return records;
    }

    @Override
    public void close() {
        outgoing.close();
        incoming.close();
    }

    private void noteArrival(int rank, long bytes) {
        starts[rank + 1] = starts[rank] + (int) (bytes / Double.BYTES / width);
    }

    private void read() {
        reserve(arrived());
        incoming.getDoubles(0, records, 0, width * arrived());
        Objects.requireNonNull(residents).receive(records, arrived(), width);
    }

    private void reserve(int count) {
        int size = Math.multiplyExact(width, count);
        if (records.length < size) {
            records = new double[Math.clamp(records.length * 3L / 2, size, Integer.MAX_VALUE - 8)];
        }
    }
}
