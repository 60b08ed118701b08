package org.whirlmd.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * The processes among which atoms are divided. Every method but {@link #rank}, {@link #size} and {@link #isAlone} is a
 * collective: all processes must call them in the same order, from one thread each. On one process they cost nothing.
 *
 * @hidden
 */
public final class Ranks {
    public enum Fold {
        SUM,
        MIN,
        MAX
    }

    /** The messages that this needs. Lists have a block for each process. */
    public interface Link {
        int rank();

        int size();

        void fold(double[] values, Fold how);

        void fold(long[] values, Fold how);

        byte[] broadcast(byte[] own, int root);

        /** Only the first process's blocks count. */
        byte[] scatter(List<byte[]> blocks);

        /** Empty on all but the first process. */
        List<byte[]> gather(byte[] own);

        List<byte[]> allGather(byte[] own);

        List<byte[]> allToAll(List<byte[]> blocks);
    }

    public static final Ranks ALONE = new Ranks(new LoneLink());

    private final Link link;

    public Ranks(Link link) {
        this.link = link;
    }

    /** For messages in bytes. */
    public Link link() {
        return link;
    }

    public int rank() {
        return link.rank();
    }

    public int size() {
        return link.size();
    }

    public boolean isAlone() {
        return size() == 1;
    }

    /** Where a process's share begins if so many things are dealt out evenly. This is no collective. */
    public long evenStart(long things, int rank) {
        return things / size() * rank + Math.min(rank, things % size());
    }

    /** Replaces each value, and returns the array. All processes get the same bits. */
    public double[] fold(double[] values, Fold how) {
        link.fold(values, how);
        return values;
    }

    public long[] fold(long[] values, Fold how) {
        link.fold(values, how);
        return values;
    }

    public double[] sum(double[] values) {
        return fold(values, Fold.SUM);
    }

    public long[] sum(long[] values) {
        return fold(values, Fold.SUM);
    }

    public double sum(double own) {
        return sum(new double[] {own})[0];
    }

    public long sum(long own) {
        return sum(new long[] {own})[0];
    }

    public int sum(int own) {
        return Math.toIntExact(sum((long) own));
    }

    public Vec3 sum(Vec3 own) {
        return Vec3.at(sum(new double[] {own.x(), own.y(), own.z()}), 0);
    }

    public double min(double own) {
        return fold(new double[] {own}, Fold.MIN)[0];
    }

    public double max(double own) {
        return fold(new double[] {own}, Fold.MAX)[0];
    }

    public long min(long own) {
        return fold(new long[] {own}, Fold.MIN)[0];
    }

    public long max(long own) {
        return fold(new long[] {own}, Fold.MAX)[0];
    }

    public int max(int own) {
        return (int) max((long) own);
    }

    public boolean any(boolean holds) {
        return max(holds ? 1 : 0) != 0;
    }

    /** For each process the sum of the values of those before it, and then the sum of all. */
    public long[] starts(long own) {
        long[] starts = new long[size() + 1];
        starts[rank() + 1] = own;
        Arrays.parallelPrefix(sum(starts), Long::sum);
        return starts;
    }

    /** The process whose share holds a place, given their {@link #starts}. */
    public static int holder(long[] starts, long place) {
        int low = 0;
        for (int high = starts.length - 2; low < high; ) {
            int middle = (low + high) >>> 1;
            if (starts[middle + 1] <= place) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Every process's values, one after another. They should be few, since all get them. */
    public double[] concatenate(double[] own) {
        return isAlone() ? own : doubles(link.allGather(bytes(own, 0, own.length)));
    }

    public int[] concatenate(int[] own) {
        return isAlone() ? own : ints(link.allGather(bytes(own, 0, own.length)));
    }

    /** Does work that has no collective in it. If it fails anywhere, all fail with the error of the first that did. */
    public <T> T agree(Supplier<T> work) {
        if (isAlone()) {
            return work.get();
        }
        T result;
        try {
            result = work.get();
        } catch (WhirlException failure) {
            int first = (int) min(rank());
            WhirlException told = errorOf(first, String.valueOf(failure.getMessage()));
            throw first == rank() ? failure : told;
        }
        int first = (int) min(size());
        if (first < size()) {
            throw errorOf(first, "");
        }
        return result;
    }

    /** Like {@link #agree}. */
    public void check(Runnable work) {
        agree(() -> {
            work.run();
            return true;
        });
    }

    private WhirlException errorOf(int root, String own) {
        return new WhirlException(new String(link.broadcast(own.getBytes(UTF_8), root), UTF_8));
    }

    static byte[] bytes(double[] values, int from, int to) {
        byte[] bytes = new byte[Math.multiplyExact(Double.BYTES, to - from)];
        view(bytes).asDoubleBuffer().put(values, from, to - from);
        return bytes;
    }

    static byte[] bytes(int[] values, int from, int to) {
        byte[] bytes = new byte[Math.multiplyExact(Integer.BYTES, to - from)];
        view(bytes).asIntBuffer().put(values, from, to - from);
        return bytes;
    }

    static double[] doubles(List<byte[]> blocks) {
        double[] values = new double[length(blocks, Double.BYTES)];
        DoubleBuffer out = DoubleBuffer.wrap(values);
        blocks.forEach(block -> out.put(view(block).asDoubleBuffer()));
        return values;
    }

    static int[] ints(List<byte[]> blocks) {
        int[] values = new int[length(blocks, Integer.BYTES)];
        IntBuffer out = IntBuffer.wrap(values);
        blocks.forEach(block -> out.put(view(block).asIntBuffer()));
        return values;
    }

    private static int length(List<byte[]> blocks, int size) {
        return Math.toIntExact(
                blocks.stream().mapToLong(block -> block.length / size).sum());
    }

    private static ByteBuffer view(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
