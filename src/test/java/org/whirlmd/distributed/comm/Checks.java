package org.whirlmd.distributed.comm;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * What every transport must do, for threads and real processes alike. Each process can work out what any other sends.
 * These use JUnit's assertions, which a fresh JVM loads much sooner than AssertJ's.
 */
final class Checks implements AutoCloseable {
    private final Communicator world;
    private final int rank;
    private final int size;
    private final Buffer sent = new Buffer();
    private final Buffer received = new Buffer();

    Checks(Communicator world) {
        this.world = world;
        rank = world.rank();
        size = world.size();
    }

    /** Every collective, with blocks of up to {@code most} bytes. Of uneven blocks, a third are empty. */
    void collectives(long seed, int most, boolean even) {
        Random random = new Random(seed);
        int root = random.nextInt(size);
        long[][] lengths = new long[size][size];
        for (long[] row : lengths) {
            Arrays.setAll(row, _ -> even ? most : random.nextInt(3) == 0 ? 0 : random.nextInt(most + 1));
        }
        long[] dealt = lengths[root];

        world.broadcast(rank == root ? block(received.clear(), root, 0, most) : received.clear(), root);
        expect(block(sent.clear(), root, 0, most), "broadcast");

        Blocks blocks = world.broadcast(rank == root ? new Blocks(size).set(dealt) : new Blocks(size), root);
        world.scatter(rank == root ? blocksFrom(root, dealt) : sent.clear(), received, blocks, root);
        expect(block(sent.clear(), root, rank, dealt[rank]), "scatter");

        blocks = world.measure(dealt[rank], new Blocks(size));
        world.gather(block(sent.clear(), root, rank, dealt[rank]), received.clear(), blocks, root);
        expect(rank == root ? blocksFrom(root, dealt) : sent.clear(), "gather");

        world.allGather(block(sent.clear(), rank, rank, dealt[rank]), received, blocks);
        sent.clear();
        IntStream.range(0, size).forEach(from -> block(sent, from, from, dealt[from]));
        expect(sent, "all-gather");

        world.allToAll(blocksFrom(rank, lengths[rank]), received, world.route(lengths[rank], new Routes(size)));
        sent.clear();
        IntStream.range(0, size).forEach(from -> block(sent, from, rank, lengths[from][rank]));
        expect(sent, "all-to-all");
        world.barrier();
    }

    /** Around the ring, with the length known and unknown. */
    void ring(int bytes) {
        int next = (rank + 1) % size, previous = (rank + size - 1) % size;
        Exchange exchange = world.exchange(7);
        exchange.receive(received, bytes, previous);
        exchange.send(block(sent.clear(), rank, next, bytes), next);
        exchange.send(sent, next);
        assertEquals(bytes, awaitSecond(exchange, previous, bytes));
        expect(block(sent.clear(), previous, rank, bytes), "ring");
    }

    /** Returns the bits of a sum that depends on its order, having checked them against the documented order. */
    long reductions(int count) {
        double[][] all = IntStream.range(0, size)
                .mapToObj(from -> new Random(from)
                        .doubles(count)
                        .map(x -> Math.tan(7 * x) * Math.exp(20 * x))
                        .toArray())
                .toArray(double[][]::new);
        double[] sums = all[rank].clone(), expected = new double[count];
        world.allReduce(sums, count, Reduction.SUM);
        Arrays.setAll(
                expected,
                i -> treeSum(Arrays.stream(all).mapToDouble(row -> row[i]).toArray()));
        assertArrayEquals(expected, sums);
        assertEquals(sums[0], world.allReduce(all[rank][0], Reduction.SUM));

        assertEquals(size - 1.5, world.allReduce(rank - 0.5, Reduction.MAX));
        assertEquals(Double.NaN, world.allReduce(rank == size / 2 ? Double.NaN : 1.0, Reduction.MIN));
        long[] counts = LongStream.range(0, count).map(i -> (i << 40) - rank).toArray();
        world.allReduce(counts, count, Reduction.MIN);
        assertArrayEquals(
                LongStream.range(0, count).map(i -> (i << 40) - size + 1).toArray(), counts);
        assertEquals(size * ((1L << 55) + 1), world.allReduce((1L << 55) + 1, Reduction.SUM));
        assertEquals((rank * (rank + 1L) / 2) << 33, world.sumBefore((rank + 1L) << 33));
        return Double.doubleToLongBits(sums[0]);
    }

    @Override
    public void close() {
        sent.close();
        received.close();
    }

    private long awaitSecond(Exchange exchange, int from, int bytes) {
        try (Buffer second = new Buffer().putInt(42)) {
            long length = exchange.receiveAppending(second, from);
            exchange.await();
            assertEquals(42, second.getInt(0));
            assertEquals(
                    -1,
                    second.memory()
                            .asSlice(Integer.BYTES, bytes)
                            .mismatch(received.memory().asSlice(0, bytes)));
            return length;
        }
    }

    /** Adds neighbours, from the first on, until a power of two remains, and then halves the count until one does. */
    private static double treeSum(double[] terms) {
        if (terms.length == 1) {
            return terms[0];
        }
        int left = Integer.highestOneBit(terms.length - 1), pairs = terms.length - left;
        return treeSum(IntStream.range(0, left)
                .mapToDouble(i -> i < pairs ? terms[2 * i] + terms[2 * i + 1] : terms[i + pairs])
                .toArray());
    }

    private Buffer blocksFrom(int from, long[] lengths) {
        sent.clear();
        IntStream.range(0, size).forEach(to -> block(sent, from, to, lengths[to]));
        return sent;
    }

    private static Buffer block(Buffer into, int from, int to, long bytes) {
        byte[] contents = new byte[(int) bytes];
        new SplittableRandom(1000L * from + to).nextBytes(contents);
        long start = into.length();
        MemorySegment.copy(contents, 0, into.resize(start + bytes).memory(), JAVA_BYTE, start, contents.length);
        return into;
    }

    private void expect(Buffer expected, String what) {
        long differsAt = expected.memory()
                .asSlice(0, expected.length())
                .mismatch(received.memory().asSlice(0, received.length()));
        assertEquals(-1, differsAt, () -> what + " on rank " + rank + " of " + size + ", with " + world.choices());
    }
}
