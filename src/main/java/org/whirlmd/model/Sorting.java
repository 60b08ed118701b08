package org.whirlmd.model;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts divided rows by a key and then by id, so that each process gets an even stretch of the result. A single process
 * copies no values. Making one and carrying values are collectives.
 *
 * @hidden
 */
public final class Sorting {
    private final Ranks ranks;
    private final int[] sent, order;
    private final @Nullable Rearrangement move;

    /**
     * @param rows this process's rows, as rising indices into the ids and keys
     * @param keys null to sort by id alone
     */
    public Sorting(Ranks ranks, int[] rows, int[] ids, double @Nullable [] keys) {
        this.ranks = ranks;
        sent = keys == null ? Order.refine(rows, ids) : Order.refine(Order.refine(rows, ids), keys);
        if (ranks.isAlone()) {
            move = null;
            order = sent;
            return;
        }
        IntToDoubleFunction id = row -> ids[row];
        move = new Rearrangement(
                ranks,
                keys == null ? Order.standings(ranks, sent, id) : Order.standings(ranks, sent, row -> keys[row], id));
        order = IntStream.range(0, move.count()).toArray();
    }

    public static Sorting byId(Atoms atoms) {
        return new Sorting(atoms.ranks(), atoms.indices().toArray(), atoms.ids(), null);
    }

    /** This process's stretch, as indices into what is carried here. */
    public int[] order() {
        return order;
    }

    /** Takes so many numbers for each row to the process that has its stretch. It may return the argument. */
    public int[] carry(int[] values, int width) {
        return move == null ? values : move.move(Route.pick(values, sent, width), width);
    }

    public double[] carry(double[] values, int width) {
        return move == null ? values : move.move(Route.pick(values, sent, width), width);
    }

    public IntToDoubleFunction carry(IntToDoubleFunction values) {
        if (move == null) {
            return values;
        }
        double[] arrived = move.move(
                ranks.agree(() -> Order.indices(sent.length)
                        .mapToDouble(at -> values.applyAsDouble(sent[at]))
                        .toArray()),
                1);
        return row -> arrived[row];
    }
}
