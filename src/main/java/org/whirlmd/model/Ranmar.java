package org.whirlmd.model;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * The universal generator of Marsaglia, Zaman and Tsang (1990), in 24-bit integers, with LAMMPS's meaning of a seed.
 *
 * @hidden
 */
public final class Ranmar extends RandomStream {
    private static final int BITS = 24;
    private static final int MASK = (1 << BITS) - 1;
    private static final int LONG_LAG = 97;
    private static final int SHORT_LAG = 33;

    private final int[] history = new int[LONG_LAG];
    private int cursor = LONG_LAG - 1;
    private int sequence = 362_436;

    public Ranmar(long seed) {
        int offset = Require.between(seed, 1, 900_000_000, "A random seed") - 1;
        int high = offset / 30_082;
        int low = offset % 30_082;
        int oldest = high / 177 % 177 + 2;
        int older = high % 177 + 2;
        int newest = low / 169 % 178 + 1;
        int congruential = low % 169;
        for (int bit = 0; bit < LONG_LAG * BITS; bit++) {
            int product = oldest * older * newest % 179;
            oldest = older;
            older = newest;
            newest = product;
            congruential = (53 * congruential + 1) % 169;
            history[bit / BITS] = (history[bit / BITS] << 1) | (((congruential * product) >> 5) & 1);
        }
        uniform();
    }

    @Override
    public double uniform() {
        int lagged = (history[cursor] - history[(cursor + SHORT_LAG) % LONG_LAG]) & MASK;
        history[cursor] = lagged;
        cursor = Math.floorMod(cursor - 1, LONG_LAG);
        sequence = Math.floorMod(sequence - 7_654_321, 16_777_213);
        return Math.scalb((double) ((lagged - sequence) & MASK), -BITS);
    }

    /** All that it needs to go on, for {@link #resumed}. */
    public double[] state() {
        return DoubleStream.concat(
                        Arrays.stream(history).asDoubleStream(), DoubleStream.of(cursor, sequence, spareGaussian))
                .toArray();
    }

    public static Ranmar resumed(double[] state) {
        Ranmar stream = new Ranmar(1);
        Arrays.setAll(stream.history, at -> (int) state[at]);
        stream.cursor = (int) state[LONG_LAG];
        stream.sequence = (int) state[LONG_LAG + 1];
        stream.spareGaussian = state[LONG_LAG + 2];
        return stream;
    }
}
