package org.whirlmd.distributed.comm;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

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

    /** One meeting with a peer: the parts of the array that go and come. A negative length stands for no message. */
    private static final class Round {
        int peer;
        long given, givenBytes, taken, takenBytes;

        /** Whether what comes is combined with the array's part, or else replaces it. */
        boolean combines;

        Round with(int other) {
            peer = other;
            givenBytes = takenBytes = -1;
            combines = false;
            return this;
        }

        void give(long offset, long bytes) {
            given = offset;
            givenBytes = bytes;
        }

        Round take(long offset, long bytes, boolean combined) {
            taken = offset;
            takenBytes = bytes;
            combines = combined;
            return this;
        }
    }

    private final Exchange exchange;
    private final int rank;
    private final int size;
    private final int players;
    private final int pairs;
    private final Buffer mine = new Buffer();
    private final Buffer theirs = new Buffer();
    private final List<Round> rounds = new ArrayList<>();
    private int planned, started;
    private Reduction reduction = Reduction.SUM;
    private boolean floating;

    Reducer(Exchange exchange, int rank, int size) {
        this.exchange = exchange;
        this.rank = rank;
        this.size = size;
        players = Integer.highestOneBit(size);
        pairs = size - players;
    }

    void begin(double[] values, int count, Reduction how) {
        mine.clear().putDoubles(values, 0, count);
        plan(how, true);
        isDone();
    }

    /** Takes the open reduction as far as the messages so far allow. */
    boolean isDone() {
        while (exchange.isDone()) {
            if (started > 0 && rounds.get(started - 1).combines) {
                combineAt(rounds.get(started - 1).taken);
            }
            if (started == planned) {
                started = planned = 0;
                return true;
            }
            start(rounds.get(started++));
        }
        return false;
    }

    void finish(double[] values) {
        await().getDoubles(0, values, 0, (int) (mine.length() / Double.BYTES));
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
        plan(how, doubles);
        return await();
    }

    private Buffer await() {
        while (!isDone()) {
            exchange.await();
        }
        return mine;
    }

    private void plan(Reduction how, boolean doubles) {
        reduction = how;
        floating = doubles;
        long bytes = mine.length();
        boolean paired = rank < 2 * pairs;
        if (paired && rank % 2 == 1) {
            round(rank - 1).give(0, bytes);
            round(rank - 1).take(0, bytes, false);
        } else if (paired) {
            round(rank + 1).take(0, bytes, true);
            play(rank / 2, 1, 0, bytes);
            round(rank + 1).give(0, bytes);
        } else {
            play(rank - pairs, 1, 0, bytes);
        }
    }

    /** Plans the rounds that complete a part of the array, from the level at this distance on. */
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
        round(peer).take(kept, keptBytes, true).give(given, givenBytes);
        play(player, 2 * distance, kept, keptBytes);
        if (halved) {
            round(peer).take(given, givenBytes, false).give(kept, keptBytes);
        }
    }

    private Round round(int peer) {
        if (planned == rounds.size()) {
            rounds.add(new Round());
        }
        return rounds.get(planned++).with(peer);
    }

    private void start(Round round) {
        if (round.combines) {
            exchange.receive(theirs, round.takenBytes, round.peer);
        } else if (round.takenBytes >= 0) {
            exchange.receive(mine, round.taken, round.takenBytes, round.peer);
        }
        if (round.givenBytes >= 0) {
            exchange.send(mine, round.given, round.givenBytes, round.peer);
        }
    }

    private void combineAt(long offset) {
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
