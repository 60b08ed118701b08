package org.whirlmd.force;

/** Functions to single precision. Unlike Java's they are inlined, so a caller's values stay in its registers. */
final class ShortSeries {
    private static final double LN2 = 0.6931471805599453;
    /** A sum with this is rounded to a whole number, which its lowest bits then hold. */
    private static final double ROUNDER = 0x1.8p52;

    private static final int FRACTION_BITS = 52, BIAS = 1023;
    private static final long ROOT_OF_HALF = Double.doubleToRawLongBits(Math.sqrt(0.5));

    private ShortSeries() {}

    static double exp(double value) {
        if (!(Math.abs(value) < 700)) {
            return Math.exp(value);
        }
        double shifted = value * (1 / LN2) + ROUNDER, x = value - (shifted - ROUNDER) * LN2, square = x * x;
        double power = Double.longBitsToDouble((Double.doubleToRawLongBits(shifted) + BIAS) << FRACTION_BITS);
        double tail = 1 / 24.0 + x * (1 / 120.0) + square * (1 / 720.0 + x * (1 / 5040.0));
        return power * (1 + x + square * (1 / 2.0 + x * (1 / 6.0)) + square * square * tail);
    }

    static double log(double value) {
        if (!(value >= Double.MIN_NORMAL && value <= Double.MAX_VALUE)) {
            return Math.log(value);
        }
        long bits = Double.doubleToRawLongBits(value), exponent = (bits - ROOT_OF_HALF) >> FRACTION_BITS;
        double near1 = Double.longBitsToDouble(bits - (exponent << FRACTION_BITS));
        double x = (near1 - 1) / (near1 + 1), square = x * x;
        double tail = 2 / 5.0 + square * (2 / 7.0 + square * (2 / 9.0));
        return (double) exponent * LN2 + x * (2 + square * (2 / 3.0) + square * square * tail);
    }

    /** Only for angles from 0 to pi. */
    static double sin(double value) {
        double x = Math.min(value, Math.PI - value), square = x * x;
        double tail = -1 / 5040.0 + square * (1 / 362880.0 - square * (1 / 39916800.0));
        return x + x * square * (-1 / 6.0 + square * (1 / 120.0) + square * square * tail);
    }
}
