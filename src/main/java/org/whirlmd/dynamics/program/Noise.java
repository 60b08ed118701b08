package org.whirlmd.dynamics.program;

/**
 * Counter-based random numbers: a function of seed, step and atom, and so the same however atoms are sorted or shared
 * out. It is Philox with two words and ten rounds (Salmon, Moraes, Dror and Shaw, SC 2011), on words of 31 bits: kernels
 * are compiled as C, where a product that overflows is undefined, and NVIDIA's compiler makes use of that.
 */
public final class Noise {
    /** The variance of {@link #uniform}. */
    public static final double VARIANCE = 1 / 12.0;

    private static final int WORD = 31, ROUNDS = 10, BITS = 20;
    private static final long MASK = (1L << WORD) - 1, MULTIPLIER = 0x692b68c9L, GOLDEN = 0x4f1bbcddL;

    private Noise() {}

    /** The key that the atoms of one step share. */
    public static long key(int seed, long step) {
        return (((seed + (step >> WORD) * MULTIPLIER) & MASK) << WORD) + (step & MASK);
    }

    /** 62 random bits, for a counter below 2^31. */
    public static long draw(long key, int counter) {
        long first = counter & MASK, second = key & MASK;
        for (int round = 0; round < ROUNDS; round++) {
            long product = first * MULTIPLIER;
            first = ((product >> WORD) ^ ((key >> WORD) + round * GOLDEN) ^ second) & MASK;
            second = product & MASK;
        }
        return (first << WORD) + second;
    }

    /** Turns so many counters into their draws. Taking all through one round after another lets the compiler use SIMD. */
    static void drawAll(long key, long[] counters, int count) {
        for (int at = 0; at < count; at++) {
            counters[at] = ((counters[at] & MASK) << WORD) + (key & MASK);
        }
        for (int round = 0; round < ROUNDS; round++) {
            turnAll((key >> WORD) + round * GOLDEN, counters, count);
        }
    }

    private static void turnAll(long roundKey, long[] pairs, int count) {
        for (int at = 0; at < count; at++) {
            long product = (pairs[at] >>> WORD) * MULTIPLIER;
            pairs[at] = ((((product >>> WORD) ^ roundKey ^ pairs[at]) & MASK) << WORD) | (product & MASK);
        }
    }

    /** One of the three numbers in a draw, uniform between -1/2 and 1/2 with a mean of exactly zero. */
    public static double uniform(long bits, int which) {
        return (((int) (bits >> (2 + BITS * which)) & ((1 << BITS) - 1)) + 0.5) * 0x1p-20 - 0.5;
    }
}
