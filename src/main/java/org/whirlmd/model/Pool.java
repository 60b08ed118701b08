package org.whirlmd.model;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/**
 * Joins the values of all items that have the same key, such as a molecule id, on whichever processes they are. Making and
 * using it are collectives.
 *
 * @hidden
 */
public final class Pool {
    /** Numbers distinct keys from 0, in rising order. */
    private static final class Slots {
        final int[] keys, ofItem;

        Slots(int[] itemKeys) {
            int[] sorted = itemKeys.clone();
            Arrays.parallelSort(sorted);
            int[] distinct = Order.indices(sorted.length)
                    .filter(at -> at == 0 || sorted[at] != sorted[at - 1])
                    .map(at -> sorted[at])
                    .toArray();
            boolean gapless =
                    distinct.length > 0 && distinct[distinct.length - 1] - (long) distinct[0] < distinct.length;
            keys = distinct;
            ofItem = Order.indices(sorted.length)
                    .map(item -> gapless ? itemKeys[item] - distinct[0] : Arrays.binarySearch(distinct, itemKeys[item]))
                    .toArray();
        }

        int[] fold(int[] values, int neutral, IntBinaryOperator join) {
            int[] folded = new int[keys.length];
            Arrays.fill(folded, neutral);
            for (int item = 0; item < ofItem.length; item++) {
                folded[ofItem[item]] = join.applyAsInt(folded[ofItem[item]], values[item]);
            }
            return folded;
        }

        double[] sum(double[] values, int width) {
            double[] sums = new double[width * keys.length];
            for (int item = 0; item < ofItem.length; item++) {
                for (int column = 0; column < width; column++) {
                    sums[width * ofItem[item] + column] += values[width * item + column];
                }
            }
            return sums;
        }
    }

    private final Slots own, kept;
    private final Transfer transfer;

    public Pool(Ranks ranks, int[] keys) {
        own = new Slots(keys);
        transfer = new Transfer(ranks, own.keys.length, slot -> Math.floorMod(own.keys[slot], ranks.size()));
        kept = new Slots(transfer.send(own.keys, 1));
    }

    /** From a value for each item, the least for its key. */
    public int[] min(int[] values) {
        return fold(values, Integer.MAX_VALUE, Math::min);
    }

    public int[] max(int[] values) {
        return fold(values, Integer.MIN_VALUE, Math::max);
    }

    /** From so many values for each item, their sums for its key. All processes get the same bits. */
    public double[] sum(double[] values, int width) {
        double[] joined = kept.sum(transfer.send(own.sum(values, width), width), width);
        return Route.pick(transfer.reply(Route.pick(joined, kept.ofItem, width), width), own.ofItem, width);
    }

    /** This process's distinct keys, rising. */
    public int[] keys() {
        return own.keys;
    }

    /** For each item, where its key is among those. */
    public int[] slots() {
        return own.ofItem;
    }

    private int[] fold(int[] values, int neutral, IntBinaryOperator join) {
        int[] joined = kept.fold(transfer.send(own.fold(values, neutral, join), 1), neutral, join);
        int[] folded = transfer.reply(Route.pick(joined, kept.ofItem, 1), 1);
        return Order.indices(own.ofItem.length)
                .map(item -> folded[own.ofItem[item]])
                .toArray();
    }
}
