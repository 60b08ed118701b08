package org.whirlmd.distributed;

import org.whirlmd.distributed.comm.Buffer;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Exchange;
import org.whirlmd.distributed.comm.Meter;
import org.whirlmd.execution.Traffic;

/** Carries values from exported atoms to their ghosts, or back, while the process computes. One transfer is open at a time. */
final class Courier implements AutoCloseable {
    private static final int TAG = 101;

    private final Border border;
    private final Exchange exchange;
    private final Meter meter;
    private final Buffer outgoing = new Buffer(), incoming = new Buffer();

    Courier(Communicator world, Border border) {
        this.border = border;
        exchange = world.exchange(TAG);
        meter = world.meter();
    }

    /** Begins to send so many numbers for each export, and to receive as many for each ghost. */
    void beginForward(double[] values, int width) {
        begin(Traffic.Kind.FORWARD, values, width, border.exportStarts(), border.ghostStarts());
    }

    /** Begins to send so many numbers for each ghost, and to receive as many for each export. */
    void beginReverse(double[] values, int width) {
        begin(Traffic.Kind.REVERSE, values, width, border.ghostStarts(), border.exportStarts());
    }

    boolean isDone() {
        return exchange.isDone();
    }

    void finish(double[] values) {
        exchange.await();
        incoming.getDoubles(0, values, 0, (int) (incoming.length() / Double.BYTES));
    }

    @Override
    public void close() {
        outgoing.close();
        incoming.close();
    }

    /** Begins a transfer with any processes. Each array has where their items begin, and after them their number. */
    void begin(Traffic.Kind kind, double[] values, int width, int[] leaving, int[] arriving) {
        long bytes = (long) Double.BYTES * width;
        outgoing.clear().putDoubles(values, 0, width * leaving[leaving.length - 1]);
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
