package org.whirlmd.analysis;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The total of the latest blocks of an average. Nothing is ever subtracted, so an early large value leaves no rounding
 * error behind, and totals may be minima or maxima. Each block is combined at most twice on its way through.
 */
public final class History {
    /** The length of a history that forgets nothing. */
    public static final int RUNNING = 0;

    private final int length;
    private final BinaryOperator<double[]> combine;
    /** The newer blocks, newest first. */
    private final Deque<double[]> newer = new ArrayDeque<>();
    /** For each older block, oldest first, the total of it and the older blocks that came after it. */
    private final Deque<double[]> olderTotals = new ArrayDeque<>();

    private double @Nullable [] newerTotal;
    private long blocks;

    History(int length, BinaryOperator<double[]> combine) {
        this.length = length;
        this.combine = combine;
    }

    /** Keeps a block, which must not change afterwards, and returns the new total. */
    double[] add(double[] block) {
        if (length != RUNNING) {
            if (blocks == length) {
                forgetOldest();
            }
            newer.push(block);
        }
        blocks++;
        newerTotal = newerTotal == null ? block : combine.apply(newerTotal, block);
        return olderTotals.isEmpty() ? newerTotal : combine.apply(olderTotals.getFirst(), newerTotal);
    }

    /** For a history of sums: adds a block and returns the mean. */
    double[] meanWith(double[] block) {
        return Arrays.stream(add(block)).map(sum -> sum / blocks).toArray();
    }

    /** How many blocks the total covers. */
    long blocks() {
        return blocks;
    }

    private void forgetOldest() {
        if (olderTotals.isEmpty()) {
            for (double[] block : newer) {
                olderTotals.push(olderTotals.isEmpty() ? block : combine.apply(block, olderTotals.getFirst()));
            }
            newer.clear();
            newerTotal = null;
        }
        olderTotals.pop();
        blocks--;
    }
}
