package org.whirlmd.model;

/** Range checks that return their value, or throw a {@link WhirlException} that names it. */
public final class Require {
    private Require() {}

    public static double positive(double value, String what) {
        if (!(value > 0 && Double.isFinite(value))) {
            throw new WhirlException(what + " must be positive and finite, not " + value);
        }
        return value;
    }

    public static double notNegative(double value, String what) {
        if (!(value >= 0 && Double.isFinite(value))) {
            throw new WhirlException(what + " must be finite and not negative, not " + value);
        }
        return value;
    }

    public static int between(long value, int min, int max, String what) {
        if (value < min || value > max) {
            throw new WhirlException(what + " must be from " + min + " to " + max + ", not " + value);
        }
        return (int) value;
    }

    /** Checks, before anything is allocated, that this many atoms fit in Java's arrays and heap. */
    public static int roomForAtoms(double atoms) {
        int bytesPerAtom = 6 * Integer.BYTES + 9 * Double.BYTES;
        int maxAtoms = (Integer.MAX_VALUE - 8) / 3;
        if (!(atoms <= maxAtoms)) {
            throw new WhirlException(Math.round(atoms) + " atoms are too many: the limit is " + maxAtoms);
        }
        long needed = Math.round(atoms) * bytesPerAtom;
        long available = Runtime.getRuntime().maxMemory();
        if (needed > available) {
            throw new WhirlException(Math.round(atoms) + " atoms need at least " + (needed >> 20)
                    + " MiB of memory, but Java may use only " + (available >> 20) + " MiB (its option -Xmx)");
        }
        return (int) atoms;
    }
}
