package org.whirlmd.model;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The indices that would sort an array. Equal values keep their order. */
public final class Order {
    private Order() {}

    /** Of the first {@code count} values. */
    public static int[] of(int[] values, int count) {
        int[] order = IntStream.range(0, count).toArray();
        int rising = 1;
        while (rising < count && values[rising - 1] <= values[rising]) {
            rising++;
        }
        if (rising < count) {
            long[] keys = new long[count];
            Arrays.parallelSetAll(keys, index -> (long) values[index] << Integer.SIZE | index);
            Arrays.parallelSort(keys);
            Arrays.parallelSetAll(order, rank -> (int) keys[rank]);
        }
        return order;
    }

    /** Sorts an existing order by {@code values}, which leaves it to decide between equal ones. */
    public static int[] refine(int[] order, double[] values) {
        double[] sorted = values.clone();
        Arrays.parallelSort(sorted);
        int[] ranks = Arrays.stream(order)
                .parallel()
                .map(index -> Arrays.binarySearch(sorted, values[index]))
                .toArray();
        return Arrays.stream(of(ranks, ranks.length)).map(place -> order[place]).toArray();
    }
}
