package org.whirlmd.model;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Lays so many copies of all divided items end to end. Each process makes only its even share. Making it is a collective. */
final class Repetition implements Mover {
    private final int originals, first, count;
    private final Route route;

    /** Where the originals that arrive first occur in this process's share. */
    private final int[] slots;

    /** The number of items in all copies must fit an int. */
    Repetition(Ranks ranks, int own, int copies) {
        long[] starts = ranks.starts(own);
        originals = (int) starts[ranks.size()];
        long total = (long) originals * copies;
        first = (int) ranks.evenStart(total, ranks.rank());
        count = (int) ranks.evenStart(total, ranks.rank() + 1) - first;
        int[] places = IntStream.range(0, own)
                .map(item -> (int) starts[ranks.rank()] + item)
                .toArray();
        IntStream.Builder items = IntStream.builder(), to = IntStream.builder();
        for (int rank = 0; rank < ranks.size(); rank++) {
            long from = ranks.evenStart(total, rank), length = ranks.evenStart(total, rank + 1) - from;
            for (int item = 0; item < own; item++) {
                if (Math.floorMod(places[item] - from, originals) < length) {
                    items.accept(item);
                    to.accept(rank);
                }
            }
        }
        route = new Route(ranks, items.build().toArray(), to.build().toArray());
        slots = Arrays.stream(route.send(places, 1))
                .map(place -> Math.floorMod(place - first, originals))
                .toArray();
    }

    /** The copy, counted from 0, that a new item belongs to. */
    int copyOf(int item) {
        return (first + item) / originals;
    }

    @Override
    public int[] move(int[] values, int width) {
        return repeat(route.send(values, width), width, new int[Math.multiplyExact(width, count)]);
    }

    @Override
    public double[] move(double[] values, int width) {
        return repeat(route.send(values, width), width, new double[Math.multiplyExact(width, count)]);
    }

    @SuppressWarnings("SuspiciousSystemArraycopy")
    private <A> A repeat(A arrived, int width, A values) {
        Route.put(arrived, slots, width, values);
        for (int done = slots.length; done < count; done += Math.min(done, count - done)) {
            System.arraycopy(values, 0, values, width * done, width * Math.min(done, count - done));
        }
        return values;
    }
}
