package org.whirlmd.model;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** How the distances of a pair table lie between its two ends. */
public enum Spacing {
    /** Evenly. */
    R,
    /** With their squares evenly. */
    RSQ,
    /**
     * Their squares are the single-precision numbers with only the leading bits set, listed by the last few of those
     * bits. Some lie beyond the outer end (Wolff and Rudd, Comput. Phys. Commun. 120, 20, 1999).
     */
    BITMAP;
    private static final int MANTISSA_BITS = 23, LEAST_MANTISSA_BITS = 3;

    public double[] distances(int count, double inner, double outer) {
        if (!(inner > 0 && inner < outer)) {
            throw new WhirlException("A table's inner distance must be positive and below its outer one, unlike "
                    + inner + " and " + outer);
        }
        Require.between(count, 2, PairTable.MOST_POINTS, "The number of points in a table");
        IntToDoubleFunction distance = switch (this) {
            case R -> index -> inner + (outer - inner) * index / (count - 1);
            case RSQ -> index -> Math.sqrt(inner * inner + (outer * outer - inner * inner) * index / (count - 1));
            case BITMAP -> bitmapped(count, inner * inner, outer * outer);
        };
        return IntStream.range(0, count).mapToDouble(distance).toArray();
    }

    private static IntToDoubleFunction bitmapped(int count, double inner2, double outer2) {
        int exponentBits = 0, bits = Integer.numberOfTrailingZeros(count);
        while (Math.scalb(1.0, Math.getExponent(inner2) + (1 << exponentBits)) < outer2) {
            exponentBits++;
        }
        if (count != 1 << bits || bits - exponentBits < LEAST_MANTISSA_BITS) {
            throw new WhirlException("A bitmapped table of this range needs a power of two points, at least "
                    + (1 << (exponentBits + LEAST_MANTISSA_BITS)) + ", not " + count);
        }
        int shift = MANTISSA_BITS - (bits - exponentBits), leading = -(count << shift);
        return index -> {
            float low = Float.intBitsToFloat((index << shift) | (Float.floatToIntBits((float) inner2) & leading));
            float high = Float.intBitsToFloat((index << shift) | (Float.floatToIntBits((float) outer2) & leading));
            return Math.sqrt(low < inner2 ? high : low);
        };
    }
}
