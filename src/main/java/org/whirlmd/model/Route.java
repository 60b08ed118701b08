package org.whirlmd.model;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Takes the numbers of some items to other processes, and their replies back. They arrive in the order of the senders,
 * and then in each sender's own. Making one and using it are collectives.
 *
 * @hidden
 */
public final class Route {
    private final Ranks ranks;

    /** The trips by destination, and the item that each of those carries. */
    private final int[] trips, items;

    private final int[] sentStarts, arrivedStarts;

    /** Each item makes one trip. */
    public Route(Ranks ranks, int[] destinations) {
        this(ranks, IntStream.range(0, destinations.length).toArray(), destinations);
    }

    /** Each trip takes an item, of which there may be others that make none or several, to a process. */
    public Route(Ranks ranks, int[] itemOfTrip, int[] destinations) {
        this.ranks = ranks;
        sentStarts = new int[ranks.size() + 1];
        for (int destination : destinations) {
            sentStarts[destination + 1]++;
        }
        arrivedStarts = new int[ranks.size() + 1];
        int[] counts =
                trade(sentStarts, IntStream.rangeClosed(1, ranks.size() + 1).toArray(), 1);
        System.arraycopy(counts, 0, arrivedStarts, 1, counts.length);
        Arrays.parallelPrefix(sentStarts, Math::addExact);
        Arrays.parallelPrefix(arrivedStarts, Math::addExact);
        trips = new int[destinations.length];
        int[] next = sentStarts.clone();
        for (int trip = 0; trip < trips.length; trip++) {
            trips[next[destinations[trip]]++] = trip;
        }
        items = Arrays.stream(trips).map(trip -> itemOfTrip[trip]).toArray();
    }

    /** How many trips end at this process. */
    public int arrivals() {
        return arrivedStarts[ranks.size()];
    }

    /** The process that each arrival came from. */
    public int[] senders() {
        int[] senders = new int[arrivals()];
        for (int rank = 0; rank < ranks.size(); rank++) {
            Arrays.fill(senders, arrivedStarts[rank], arrivedStarts[rank + 1], rank);
        }
        return senders;
    }

    /** From so many numbers for each item, as many for each arrival. */
    public double[] send(double[] values, int width) {
        return trade(pick(values, items, width), sentStarts, width);
    }

    public int[] send(int[] values, int width) {
        return trade(pick(values, items, width), sentStarts, width);
    }

    /** From so many numbers for each arrival, as many for each trip. */
    public double[] reply(double[] values, int width) {
        double[] replies = trade(values, arrivedStarts, width);
        return put(replies, trips, width, new double[replies.length]);
    }

    public int[] reply(int[] values, int width) {
        int[] replies = trade(values, arrivedStarts, width);
        return put(replies, trips, width, new int[replies.length]);
    }

    /** The numbers of the items with some indices. */
    public static double[] pick(double[] values, int[] indices, int width) {
        double[] picked = new double[Math.multiplyExact(width, indices.length)];
        for (int at = 0; at < indices.length; at++) {
            System.arraycopy(values, width * indices[at], picked, width * at, width);
        }
        return picked;
    }

    public static int[] pick(int[] values, int[] indices, int width) {
        int[] picked = new int[Math.multiplyExact(width, indices.length)];
        for (int at = 0; at < indices.length; at++) {
            System.arraycopy(values, width * indices[at], picked, width * at, width);
        }
        return picked;
    }

    /** The reverse of {@code pick}, for two arrays of one type. Returns the second. */
    @SuppressWarnings("SuspiciousSystemArraycopy")
    public static <A> A put(A picked, int[] indices, int width, A values) {
        for (int at = 0; at < indices.length; at++) {
            System.arraycopy(picked, width * at, values, width * indices[at], width);
        }
        return values;
    }

    private double[] trade(double[] values, int[] starts, int width) {
        return Ranks.doubles(trade(starts, width, (from, to) -> Ranks.bytes(values, from, to)));
    }

    private int[] trade(int[] values, int[] starts, int width) {
        return Ranks.ints(trade(starts, width, (from, to) -> Ranks.bytes(values, from, to)));
    }

    private List<byte[]> trade(int[] starts, int width, BiFunction<Integer, Integer, byte[]> block) {
        return ranks.link()
                .allToAll(IntStream.range(0, ranks.size())
                        .mapToObj(rank -> block.apply(width * starts[rank], width * starts[rank + 1]))
                        .toList());
    }
}
