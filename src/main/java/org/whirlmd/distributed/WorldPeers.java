package org.whirlmd.distributed;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.whirlmd.distributed.comm.Buffer;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Reduction;
import org.whirlmd.distributed.comm.Routes;
import org.whirlmd.neighbor.Peers;

/** {@link Peers} over a communicator. */
final class WorldPeers implements Peers, AutoCloseable {
    private final Communicator world;
    private final Border border;
    private final Buffer sent = new Buffer(), received = new Buffer();

    WorldPeers(Communicator world, Border border) {
        this.world = world;
        this.border = border;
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
    public void forward(double[] exports, double[] ghosts) {
        border.beginForward(exports, 1);
        border.finishForward(ghosts);
    }

    @Override
    public Trade route(long[] bytes) {
        long total = Arrays.stream(bytes).sum();
        return new Trade() {
            private final Routes routes = new Routes(world.size());
            private boolean routed;

            @Override
            public void run(MemorySegment outgoing, MemorySegment incoming) {
                if (!routed) {
                    world.route(bytes, routes);
                    routed = true;
                }
                MemorySegment.copy(outgoing, 0, sent.reset(total).memory(), 0, total);
                world.allToAll(sent, received, routes);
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
