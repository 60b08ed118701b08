package org.whirlmd.neighbor;

import java.util.stream.IntStream;

/** Spreads work that happens between steps, such as copying atoms in and out, over the common pool. */
public final class Ranges {
    private static final int GRAIN = 4096;

    /** Work on the indices from one up to another. */
    public interface Work {
        void run(int from, int to);
    }

    private Ranges() {}

    public static void forEach(int count, Work work) {
        IntStream.range(0, Math.ceilDiv(count, GRAIN))
                .parallel()
                .forEach(range -> work.run(range * GRAIN, Math.min(count, (range + 1) * GRAIN)));
    }
}
