package org.whirlmd.model;

import java.util.Arrays;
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

    /**
     * Picks exactly {@code wanted} of the candidates. Each round flips those in play with the probability that would
     * reach the target, and leaves in play the ones that can correct its error. Returns them in their given order.
     */
    public final int[] subset(int[] candidates, long wanted) {
        Require.between(wanted, 0, candidates.length, "The number of atoms to pick");
        boolean[] picked = new boolean[candidates.length];
        int[] inPlay = IntStream.range(0, candidates.length).toArray();
        for (long missing = wanted; missing != 0; ) {
            boolean adding = missing > 0;
            int[] round = Arrays.stream(inPlay)
                    .filter(index -> picked[index] != adding)
                    .toArray();
            double chance = Math.clamp((double) Math.abs(missing) / round.length, 0.01, 0.99);
            for (int index : round) {
                if (uniform() < chance) {
                    picked[index] = adding;
                    missing += adding ? -1 : 1;
                }
            }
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
