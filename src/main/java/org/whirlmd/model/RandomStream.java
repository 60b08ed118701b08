package org.whirlmd.model;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

/**
 * A seeded stream of random numbers.
 *
 * @hidden
 */
public abstract class RandomStream {
    double spareGaussian = Double.NaN;

    RandomStream() {}

    /** A number between 0 and 1. */
    public abstract double uniform();

    /** A standard normal deviate, by the polar method. */
    public final double gaussian() {
        if (!Double.isNaN(spareGaussian)) {
            double spare = spareGaussian;
            dropSpareGaussian();
            return spare;
        }
        while (true) {
            double u = 2 * uniform() - 1;
            double v = 2 * uniform() - 1;
            double radiusSquared = u * u + v * v;
            if (radiusSquared < 1 && radiusSquared > 0) {
                double factor = Math.sqrt(-2 * Math.log(radiusSquared) / radiusSquared);
                spareGaussian = u * factor;
                return v * factor;
            }
        }
    }

    /** Passes over so many uniform numbers. */
    public RandomStream skip(long draws) {
        for (long draw = 0; draw < draws; draw++) {
            uniform();
        }
        return this;
    }

    /** A collective that draws a uniform number for each candidate of one process after another, and keeps those that pass. */
    public final int[] filter(Ranks ranks, int[] candidates, DoublePredicate test) {
        long[] starts = ranks.starts(candidates.length);
        skip(starts[ranks.rank()]);
        int[] passed =
                Arrays.stream(candidates).filter(_ -> test.test(uniform())).toArray();
        skip(starts[ranks.size()] - starts[ranks.rank() + 1]);
        return passed;
    }

    /**
     * Picks exactly {@code wanted} of all processes' candidates. Each round flips those in play with the probability that would
     * reach the target, and leaves in play the ones that can correct its error. Returns this process's in their given order.
     */
    public final int[] subset(Ranks ranks, int[] candidates, long wanted) {
        Require.between(wanted, 0, ranks.sum(candidates.length), "The number of atoms to pick");
        boolean[] picked = new boolean[candidates.length];
        int[] inPlay = IntStream.range(0, candidates.length).toArray();
        for (long missing = wanted; missing != 0; ) {
            boolean adding = missing > 0;
            int[] round = Arrays.stream(inPlay)
                    .filter(index -> picked[index] != adding)
                    .toArray();
            double chance = Math.clamp((double) Math.abs(missing) / ranks.sum(round.length), 0.01, 0.99);
            int[] flipped = filter(ranks, round, draw -> draw < chance);
            Arrays.stream(flipped).forEach(index -> picked[index] = adding);
            missing += (adding ? -1L : 1L) * ranks.sum(flipped.length);
            inPlay = round;
        }
        return IntStream.range(0, picked.length)
                .filter(index -> picked[index])
                .map(index -> candidates[index])
                .toArray();
    }

    final void dropSpareGaussian() {
        spareGaussian = Double.NaN;
    }
}
