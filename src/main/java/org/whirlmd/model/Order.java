package org.whirlmd.model;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Sorts indices by the values that they point to. Equal values keep their order. The result may be the argument.
 *
 * @hidden
 */
public final class Order {
    private static final int WORTH_THREADS = 10_000;

    private Order() {}

    public static int[] refine(int[] order, int[] values) {
        return byKey(order, index -> values[index]);
    }

    public static int[] refine(int[] order, double[] values) {
        // Adding zero makes -0.0 equal to 0.0.
        double[] sorted = Arrays.stream(values).map(value -> value + 0.0).toArray();
        Arrays.parallelSort(sorted);
        return byKey(order, index -> Arrays.binarySearch(sorted, values[index] + 0.0));
    }

    static IntStream indices(int count) {
        return count < WORTH_THREADS
                ? IntStream.range(0, count)
                : IntStream.range(0, count).parallel();
    }

    private static int[] byKey(int[] order, IntUnaryOperator key) {
        if (indices(order.length - 1)
                .allMatch(rank -> key.applyAsInt(order[rank]) <= key.applyAsInt(order[rank + 1]))) {
            return order;
        }
        long[] keys = indices(order.length)
                .mapToLong(rank -> ((long) key.applyAsInt(order[rank]) << Integer.SIZE) | rank)
                .toArray();
        Arrays.parallelSort(keys);
        return indices(order.length).map(rank -> order[(int) keys[rank]]).toArray();
    }
}
