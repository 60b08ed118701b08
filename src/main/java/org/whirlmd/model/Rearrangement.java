package org.whirlmd.model;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts divided items, such as atoms or terms, in a new order and in even shares. Making and using it are collectives.
 *
 * @hidden
 */
public final class Rearrangement implements Mover {
    /** Shares are left alone until one is this much above the mean. */
    private static final double UNEVEN = 1.25;

    private final Route route;
    private final int[] slots;

    /** Takes each item's new place, or -1 to drop it. Among all processes, the places run from 0 with no gaps. */
    public Rearrangement(Ranks ranks, int[] places) {
        int[] kept = IntStream.range(0, places.length)
                .filter(item -> places[item] >= 0)
                .toArray();
        long total = ranks.sum((long) kept.length), first = ranks.evenStart(total, ranks.rank());
        route = new Route(
                ranks,
                kept,
                Arrays.stream(kept)
                        .map(item -> evenOwner(ranks, total, places[item]))
                        .toArray());
        slots = Arrays.stream(route.send(places, 1))
                .map(place -> (int) (place - first))
                .toArray();
    }

    /** How many items this process gets. */
    int count() {
        return slots.length;
    }

    @Override
    public int[] move(int[] values, int width) {
        return Route.put(route.send(values, width), slots, width, new int[width * slots.length]);
    }

    @Override
    public double[] move(double[] values, int width) {
        return Route.put(route.send(values, width), slots, width, new double[width * slots.length]);
    }

    /** The process whose {@link Ranks#evenStart even share} of so many things has one of them. This is no collective. */
    static int evenOwner(Ranks ranks, long things, long thing) {
        long each = things / ranks.size(), larger = things % ranks.size();
        return (int) (thing < larger * (each + 1) ? thing / (each + 1) : (thing - larger) / each);
    }

    /**
     * The places that put each process's items from an index on after the earlier ones of all processes. Null on all if
     * they are there already, in fairly even shares.
     */
    static int @Nullable [] afterAdding(Ranks ranks, int first, int count) {
        long[] old = ranks.starts(first), added = ranks.starts(count - first);
        long before = old[ranks.size()];
        int total = Require.between(before + added[ranks.size()], 0, Integer.MAX_VALUE, "The number of atoms or terms");
        boolean settled = IntStream.range(0, ranks.size())
                .allMatch(rank -> (added[rank + 1] == 0 || old[rank + 1] == before)
                        && old[rank + 1] - old[rank] + added[rank + 1] - added[rank]
                                <= UNEVEN * total / ranks.size() + 1);
        return settled
                ? null
                : IntStream.range(0, count)
                        .map(item -> (int)
                                (item < first ? old[ranks.rank()] + item : before + added[ranks.rank()] + item - first))
                        .toArray();
    }

    /** The places that remain if some items, given by rising indices, are dropped and the last ones fill their gaps. */
    static int[] afterSwapping(Ranks ranks, int count, int[] doomed) {
        long[] starts = ranks.starts(count);
        int first = (int) starts[ranks.rank()], left = (int) starts[ranks.size()] - ranks.sum(doomed.length);
        int[] places = IntStream.range(first, first + count).toArray();
        int[] gaps = Arrays.stream(doomed)
                .map(item -> first + item)
                .filter(place -> place < left)
                .toArray();
        Arrays.stream(doomed).forEach(item -> places[item] = -1);
        int[] fillers =
                IntStream.range(0, count).filter(item -> places[item] >= left).toArray();
        // The gaps are listed in even shares, in which each filler looks up its own.
        int gapsBefore = (int) ranks.starts(gaps.length)[ranks.rank()];
        int[] listed = new Rearrangement(
                        ranks,
                        IntStream.range(gapsBefore, gapsBefore + gaps.length).toArray())
                .move(gaps, 1);
        long[] fillerStarts = ranks.starts(fillers.length);
        long all = fillerStarts[ranks.size()], firstListed = ranks.evenStart(all, ranks.rank());
        int[] turns = IntStream.range(0, fillers.length)
                .map(filler -> (int) (all - 1 - fillerStarts[ranks.rank()] - filler))
                .toArray();
        Route asking = new Route(
                ranks,
                Arrays.stream(turns).map(turn -> evenOwner(ranks, all, turn)).toArray());
        int[] answers = Arrays.stream(asking.send(turns, 1))
                .map(turn -> listed[(int) (turn - firstListed)])
                .toArray();
        return Route.put(asking.reply(answers, 1), fillers, 1, places);
    }
}
