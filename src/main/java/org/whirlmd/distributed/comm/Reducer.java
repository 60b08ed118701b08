package org.whirlmd.distributed.comm;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;

/**
 * All-reduce and prefix sum. MPI promises no order for its sums, and the clock must not choose one, so these are never
 * tuned: values are added in a binary tree that depends on the number of processes alone.
 *
 * <p>The first ranks pair off until a power of two of <i>players</i> remains. Players then combine with those at distance
 * 1, 2, 4 and so on. Long arrays are halved at each level and put together on the way back, which moves less and adds
 * in the same order.
 */
final class Reducer implements AutoCloseable {
    private static final long HALVING_BYTES = 16 << 10;

    private final Exchange exchange;
    private final int rank;
    private final int size;
    private final int players;
    private final int pairs;
    private final Buffer mine = new Buffer();
    private final Buffer theirs = new Buffer();
    private Reduction reduction = Reduction.SUM;
    private boolean floating;

    Reducer(Exchange exchange, int rank, int size) {
        this.exchange = exchange;
        this.rank = rank;
        this.size = size;
        players = Integer.highestOneBit(size);
        pairs = size - players;
    }

    void allReduce(double[] values, int count, Reduction how) {
        mine.clear().putDoubles(values, 0, count);
        reduce(how, true).getDoubles(0, values, 0, count);
    }

    void allReduce(long[] values, int count, Reduction how) {
        mine.clear().putLongs(values, 0, count);
        reduce(how, false).getLongs(0, values, 0, count);
    }

    double allReduce(double value, Reduction how) {
        mine.clear().putDouble(value);
        return reduce(how, true).getDouble(0);
    }

    long allReduce(long value, Reduction how) {
        mine.clear().putLong(value);
        return reduce(how, false).getLong(0);
    }

    long sumBefore(long value) {
        long before = 0;
        for (int distance = 1; distance < size; distance *= 2) {
            if (rank >= distance) {
                exchange.receive(theirs, Long.BYTES, rank - distance);
            }
            if (rank + distance < size) {
                exchange.send(mine.clear().putLong(before + value), rank + distance);
            }
            exchange.await();
            before += rank >= distance ? theirs.getLong(0) : 0;
        }
        return before;
    }

    @Override
    public void close() {
        mine.close();
        theirs.close();
    }

    private Buffer reduce(Reduction how, boolean doubles) {
        reduction = how;
        floating = doubles;
        long bytes = mine.length();
        boolean paired = rank < 2 * pairs;
        if (paired && rank % 2 == 1) {
            exchange.send(mine, rank - 1);
            exchange.await();
            exchange.receive(mine, bytes, rank - 1);
        } else if (paired) {
            exchange.receive(theirs, bytes, rank + 1);
            awaitAndCombine(0);
            play(rank / 2, 1, 0, bytes);
            exchange.send(mine, rank + 1);
        } else {
            play(rank - pairs, 1, 0, bytes);
        }
        exchange.await();
        return mine;
    }

    /** Completes a part of the array, from the level at this distance on. */
    private void play(int player, int distance, long offset, long bytes) {
        if (distance == players) {
            return;
        }
        int opposite = player ^ distance, peer = opposite < pairs ? 2 * opposite : opposite + pairs;
        long kept = offset, keptBytes = bytes, given = offset, givenBytes = bytes;
        boolean halved = bytes >= HALVING_BYTES;
        if (halved) {
            long firstHalf = bytes / (2 * Long.BYTES) * Long.BYTES;
            boolean first = player < opposite;
            kept += first ? 0 : firstHalf;
            given += first ? firstHalf : 0;
            keptBytes = first ? firstHalf : bytes - firstHalf;
            givenBytes = bytes - keptBytes;
        }
        exchange.receive(theirs, keptBytes, peer);
        exchange.send(mine, given, givenBytes, peer);
        awaitAndCombine(kept);
        play(player, 2 * distance, kept, keptBytes);
        if (halved) {
            exchange.receive(mine, given, givenBytes, peer);
            exchange.send(mine, kept, keptBytes, peer);
            exchange.await();
        }
    }

    private void awaitAndCombine(long offset) {
        exchange.await();
        MemorySegment own = mine.memory(), other = theirs.memory();
        for (long at = 0; at < theirs.length(); at += Long.BYTES) {
            own.set(JAVA_LONG, offset + at, combine(own.get(JAVA_LONG, offset + at), other.get(JAVA_LONG, at)));
        }
    }

    /** Commutative to the last bit, since doubleToLongBits makes all NaNs alike. */
    private long combine(long a, long b) {
        return floating
                ? Double.doubleToLongBits(reduction.apply(Double.longBitsToDouble(a), Double.longBitsToDouble(b)))
                : reduction.apply(a, b);
    }
}
