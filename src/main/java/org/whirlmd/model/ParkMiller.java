package org.whirlmd.model;

/**
 * The minimal standard generator of Park and Miller (1988), which LAMMPS's seeds for atoms and velocities refer to.
 *
 * @hidden
 */
public final class ParkMiller extends RandomStream {
    private static final int MODULUS = Integer.MAX_VALUE;
    private static final int MULTIPLIER = 16807;
    private static final int HASH_BITS = 27;
    private static final int DRAWS_AFTER_HASH = 5;

    private final int seed;
    private long state;

    public ParkMiller(int seed) {
        this.seed = Require.between(seed, 1, MODULUS - 1, "A random seed");
        this.state = seed;
    }

    @Override
    public double uniform() {
        state = state * MULTIPLIER % MODULUS;
        return state * (1.0 / MODULUS);
    }

    /** Takes time in the logarithm of the draws. */
    @Override
    public ParkMiller skip(long draws) {
        for (long power = MULTIPLIER, left = draws; left > 0; left >>= 1, power = power * power % MODULUS) {
            state = left % 2 == 0 ? state : state * power % MODULUS;
        }
        return this;
    }

    /** Starts a stream that depends only on the seed and the point, through Jenkins's one-at-a-time hash. */
    public ParkMiller restartAt(Vec3 point) {
        int hash = absorb(0, seed, Integer.BYTES);
        for (int axis = 0; axis < 3; axis++) {
            hash = absorb(hash, Double.doubleToRawLongBits(point.get(axis)), Double.BYTES);
        }
        hash += hash << 3;
        hash ^= hash >>> 11;
        hash += hash << 15;
        state = Math.max(1, hash & ((1 << HASH_BITS) - 1));
        dropSpareGaussian();
        return skip(DRAWS_AFTER_HASH);
    }

    /** Bytes count as signed, lowest first, as on x86. */
    private static int absorb(int start, long bits, int bytes) {
        int hash = start;
        for (int index = 0; index < bytes; index++) {
            hash += (byte) (bits >>> (Byte.SIZE * index));
            hash += hash << 10;
            hash ^= hash >>> 6;
        }
        return hash;
    }
}
