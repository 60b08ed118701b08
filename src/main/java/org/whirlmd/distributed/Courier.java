package org.whirlmd.distributed;

import java.lang.foreign.MemorySegment;
import org.whirlmd.distributed.comm.Buffer;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Exchange;
import org.whirlmd.distributed.comm.Meter;
import org.whirlmd.execution.Traffic;

/** Carries values from exported atoms to their ghosts, or back, while the process computes. One transfer is open at a time. */
final class Courier implements AutoCloseable {
    private final Border border;
    private final Exchange exchange;
    private final Meter meter;
    private final Buffer outgoing = new Buffer(), incoming = new Buffer();

    Courier(Communicator world, Border border, int tag) {
        this.border = border;
        exchange = world.exchange(tag);
        meter = world.meter();
    }

    /** Begins to send so many bytes for each export, and to receive as many for each ghost. */
    void beginForward(MemorySegment values, int bytes) {
        begin(Traffic.Kind.FORWARD, values, bytes, border.exportStarts(), border.ghostStarts());
    }

    /** Begins to send so many bytes for each ghost, and to receive as many for each export. */
    void beginReverse(MemorySegment values, int bytes) {
        begin(Traffic.Kind.REVERSE, values, bytes, border.ghostStarts(), border.exportStarts());
    }

    boolean isDone() {
        return exchange.isDone();
    }

    /** Waits, and keeps what came until the next transfer begins. */
    void await() {
        exchange.await();
    }

    void finish(MemorySegment values) {
        await();
        MemorySegment.copy(incoming.memory(), 0, values, 0, incoming.length());
    }

    @Override
    public void close() {
        outgoing.close();
        incoming.close();
    }

    /** Begins a transfer with any processes. Each array has where their items begin, and after them their number. */
    void begin(Traffic.Kind kind, MemorySegment values, long bytes, int[] leaving, int[] arriving) {
        outgoing.reset(bytes * leaving[leaving.length - 1]);
        MemorySegment.copy(values, 0, outgoing.memory(), 0, outgoing.length());
        incoming.reset(bytes * arriving[arriving.length - 1]);

        meter.start(kind);
        for (int rank = 0; rank < leaving.length - 1; rank++) {
            if (arriving[rank + 1] > arriving[rank]) {
                exchange.receive(incoming, bytes * arriving[rank], bytes * (arriving[rank + 1] - arriving[rank]), rank);
            }
            if (leaving[rank + 1] > leaving[rank]) {
                exchange.send(outgoing, bytes * leaving[rank], bytes * (leaving[rank + 1] - leaving[rank]), rank);
            }
        }
        meter.stop();
    }
}
