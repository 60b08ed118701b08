package org.whirlmd.dynamics.program;

/**
 * Counter-based random numbers: a function of seed, step and atom, and so the same however atoms are sorted or shared
 * out. It is the SplitMix64 finaliser (Steele, Lea and Flood, OOPSLA 2014) on 63 bits, since TornadoVM shifts only
 * non-negative numbers correctly.
 */
public final class Noise {
    /** The variance of {@link #uniform}. */
    public static final double VARIANCE = 1 / 12.0;

    private static final long GOLDEN = 0x1e3779b97f4a7c15L;
    private static final int BITS = 21;

    private Noise() {}

    /** The key that the atoms of one step share. */
    public static long key(int seed, long step) {
        return draw(draw(seed, 1), step);
    }

    /** 63 random bits. */
    public static long draw(long key, long counter) {
        long z = (key + counter * GOLDEN) & Long.MAX_VALUE;
        z = ((z ^ (z >> 30)) * 0x3f58476d1ce4e5b9L) & Long.MAX_VALUE;
        z = ((z ^ (z >> 27)) * 0x14d049bb133111ebL) & Long.MAX_VALUE;
        return z ^ (z >> 31);
    }

    /** One of the three numbers in a draw, uniform between -1/2 and 1/2 with a mean of exactly zero. */
    public static double uniform(long bits, int which) {
        return (((int) (bits >> (BITS * which)) & ((1 << BITS) - 1)) + 0.5) * 0x1p-21 - 0.5;
    }
}
