package org.whirlmd.distributed.comm;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends and receives that run in the background and are awaited together. Make one for each kind of traffic, and reuse
 * it. Messages from one process arrive in the order in which they were sent. A process may be its own peer.
 *
 * <p>A long message travels as pieces of the largest size and a last, shorter one, which may be empty.
 */
public final class Exchange {
    /** Polls before a waiting process offers its core to others, which matters when processes outnumber cores. */
    private static final int EAGER_POLLS = 200;

    private final Transport transport;
    private final int tag;
    private final int largestPiece;
    private final LongConsumer onSend;
    private int[] requests = new int[8];
    private @Nullable Buffer[] buffers = new Buffer[8];
    private int begun;
    private int completed;

    Exchange(Transport transport, int tag, int largestPiece) {
        this(transport, tag, largestPiece, _ -> {});
    }

    /** @param onSend hears the length of each message that is sent */
    Exchange(Transport transport, int tag, int largestPiece, LongConsumer onSend) {
        this.onSend = onSend;
        this.transport = transport;
        this.tag = tag;
        this.largestPiece = largestPiece;
    }

    /** Begins to send a whole buffer, which must stay unchanged until {@link #await}. */
    public void send(Buffer data, int peer) {
        send(data, 0, data.length(), peer);
    }

    public void send(Buffer data, long offset, long bytes, int peer) {
        begin(true, data, offset, bytes, peer);
        onSend.accept(bytes);
    }

    /** Begins to receive a message of exactly this length, which replaces the buffer's contents. */
    public void receive(Buffer into, long bytes, int peer) {
        receive(into.reset(bytes), 0, bytes, peer);
    }

    /** Begins to receive a message of exactly this length into a part of a buffer. */
    public void receive(Buffer into, long offset, long bytes, int peer) {
        begin(false, into, offset, bytes, peer);
    }

    /** Waits for a message of any length, appends it to a buffer, and returns its length. Begin the sends first. */
    public long receiveAppending(Buffer into, int peer) {
        Objects.checkIndex(peer, transport.size());
        long start = into.length();
        int piece;
        do {
            for (long polls = 0; (piece = transport.probe(peer, tag)) < 0; polls++) {
                idle(polls);
            }
            long end = into.length();
            await(transport.receive(into.resize(end + piece), end, piece, peer, tag));
        } while (piece == largestPiece);
        return into.length() - start;
    }

    /** Whether every transfer has completed. Asking now and then also keeps long ones moving. */
    public boolean isDone() {
        while (completed < begun && transport.test(requests[completed])) {
            Objects.requireNonNull(buffers[completed]).unpin();
            buffers[completed++] = null;
        }
        if (completed < begun) {
            return false;
        }
        begun = 0;
        completed = 0;
        return true;
    }

    /** Waits until every transfer has completed. */
    public void await() {
        for (long polls = 0; !isDone(); polls++) {
            idle(polls);
        }
    }

    /** Waits if so many transfers are open that more would only slow the library's matching. */
    void awaitIfMoreThan(int transfers) {
        if (begun > transfers) {
            await();
        }
    }

    private void await(int request) {
        for (long polls = 0; !transport.test(request); polls++) {
            idle(polls);
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the yield, and a sleep would add latency.
    private static void idle(long polls) {
        if (polls > EAGER_POLLS) {
            Thread.yield();
        }
    }

    private void begin(boolean sending, Buffer data, long offset, long bytes, int peer) {
        Objects.checkIndex(peer, transport.size());
        long end = data.within(offset, bytes) + bytes;
        for (long at = offset; at <= end; at += largestPiece) {
            if (begun == requests.length) {
                requests = Arrays.copyOf(requests, begun + begun / 2);
                buffers = Arrays.copyOf(buffers, requests.length);
            }
            int piece = (int) Math.min(largestPiece, end - at);
            requests[begun] = sending
                    ? transport.send(data, at, piece, peer, tag)
                    : transport.receive(data, at, piece, peer, tag);
            buffers[begun++] = data;
            data.pin();
        }
    }
}
