package org.whirlmd.model;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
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

    /**
     * A collective that merges the processes' sorted indices, and returns where each comes in the whole. They are sorted by
     * the first key, then the next; equal ones keep the order of the processes.
     */
    public static int[] standings(Ranks ranks, int[] order, IntToDoubleFunction... keys) {
        if (ranks.isAlone()) {
            return indices(order.length).toArray();
        }
        int width = keys.length, samples = order.length == 0 ? 0 : ranks.size();
        double[] rows = new double[Math.multiplyExact(width, order.length)];
        Arrays.setAll(rows, at -> keys[at % width].applyAsDouble(order[at / width]) + 0.0);
        // Evenly spaced samples of every process divide the keys into ranges, of which each process sorts one.
        double[] sampled = ranks.concatenate(Route.pick(
                rows,
                IntStream.range(0, samples)
                        .map(sample -> (int) ((long) sample * order.length / samples))
                        .toArray(),
                width));
        int[] bounds = byRows(sampled, width), sorters = new int[order.length];
        for (int row = 0, sorter = 0; row < order.length; sorters[row++] = sorter) {
            while (sorter + 1 < ranks.size()) {
                int bound = width * bounds[(sorter + 1) * (bounds.length / ranks.size())];
                if (Arrays.compare(rows, width * row, width * row + width, sampled, bound, bound + width) < 0) {
                    break;
                }
                sorter++;
            }
        }
        Route route = new Route(ranks, sorters);
        int[] arrived = byRows(route.send(rows, width), width), standings = new int[arrived.length];
        int first = (int) ranks.starts(arrived.length)[ranks.rank()];
        indices(arrived.length).forEach(rank -> standings[arrived[rank]] = first + rank);
        return route.reply(standings, 1);
    }

    private static int[] byRows(double[] rows, int width) {
        int[] order = indices(rows.length / width).toArray();
        for (int column = width - 1; column >= 0; column--) {
            int key = column;
            order = refine(
                    order,
                    indices(order.length)
                            .mapToDouble(row -> rows[width * row + key])
                            .toArray());
        }
        return order;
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
