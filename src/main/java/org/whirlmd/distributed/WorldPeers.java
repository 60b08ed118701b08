package org.whirlmd.distributed;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.whirlmd.distributed.comm.Buffer;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Reduction;
import org.whirlmd.distributed.comm.Routes;
import org.whirlmd.execution.Traffic;
import org.whirlmd.neighbor.Peers;

/** {@link Peers} over a communicator. */
final class WorldPeers implements Peers, AutoCloseable {
    private final Communicator world;
    private final Courier courier;
    private final Halves halves;
    private final Buffer sent = new Buffer(), received = new Buffer();

    WorldPeers(Communicator world, Courier courier, Halves halves) {
        this.world = world;
        this.courier = courier;
        this.halves = halves;
    }

    @Override
    public int rank() {
        return world.rank();
    }

    @Override
    public int count() {
        return world.size();
    }

    @Override
    public void sum(double[] values, int count) {
        world.allReduce(values, count, Reduction.SUM);
    }

    @Override
    public void max(double[] values) {
        world.allReduce(values, values.length, Reduction.MAX);
    }

    @Override
    public void beginForward(MemorySegment exports, int bytes) {
        courier.beginForward(exports, bytes);
    }

    @Override
    public void beginReverse(MemorySegment ghosts, int bytes) {
        courier.beginReverse(ghosts, bytes);
    }

    @Override
    public boolean hasArrived() {
        return courier.isDone();
    }

    @Override
    public void finish(MemorySegment values) {
        courier.finish(values);
    }

    @Override
    public boolean computesPairsOf(int ghost) {
        return halves.computesPairsOf(ghost);
    }

    @Override
    public Trade route(long[] bytes) {
        long total = Arrays.stream(bytes).sum();
        return new Trade() {
            private final Routes routes = new Routes(world.size());
            private boolean routed;

            @Override
            public void run(MemorySegment outgoing, MemorySegment incoming) {
                world.meter().start(Traffic.Kind.MESH);
                if (!routed) {
                    world.route(bytes, routes);
                    routed = true;
                }
                MemorySegment.copy(outgoing, 0, sent.reset(total).memory(), 0, total);
                world.allToAll(sent, received, routes);
                world.meter().stop();
                MemorySegment.copy(received.memory(), 0, incoming, 0, received.length());
            }

            @Override
            public void reroute() {
                routed = false;
            }
        };
    }

    @Override
    public void close() {
        sent.close();
        received.close();
    }
}
