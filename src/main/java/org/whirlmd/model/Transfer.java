package org.whirlmd.model;

import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Route} on which each item makes one trip, and which costs a single process nothing: there, each method returns
 * the array that it is given.
 *
 * @hidden
 */
public final class Transfer {
    private final @Nullable Route route;

    public Transfer(Ranks ranks, int items, IntUnaryOperator destination) {
        route = ranks.isAlone()
                ? null
                : new Route(ranks, Order.indices(items).map(destination).toArray());
    }

    public int[] send(int[] values, int width) {
        return route == null ? values : route.send(values, width);
    }

    public double[] send(double[] values, int width) {
        return route == null ? values : route.send(values, width);
    }

    /** From so many numbers for each arrival, as many for each item. */
    public int[] reply(int[] values, int width) {
        return route == null ? values : route.reply(values, width);
    }

    public double[] reply(double[] values, int width) {
        return route == null ? values : route.reply(values, width);
    }
}
