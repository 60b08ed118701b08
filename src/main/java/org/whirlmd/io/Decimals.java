package org.whirlmd.io;

import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Decimal digits of non-negative doubles as C prints them: the exact binary value, rounded half to even. Java's
 * formatter rounds the shortest decimal half up instead, and is too slow for trajectories.
 */
final class Decimals {
    /** All the powers of ten that a double holds exactly. */
    private static final double[] POWERS = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    private Decimals() {}

    /** Appends the fewest digits that read back as the same double, of either sign, laid out as by {@code %.16g}. */
    static StringBuilder shortest(StringBuilder out, double value) {
        int start = out.length() + (value < 0 ? 1 : 0);
        out.append(value);
        int mark = out.indexOf("E", Math.max(start, out.length() - "E-308".length()));
        if (mark < 0) {
            boolean whole = value == Math.rint(value) && Double.isFinite(value);
            out.setLength(out.length() - (whole ? ".0".length() : 0));
            return out;
        }
        int exponent = Integer.parseInt(out, mark + 1, out.length(), 10);
        out.setLength(out.charAt(mark - 1) == '0' ? mark - 1 : mark);
        int decimals = out.deleteCharAt(start + 1).length() - start - 1;
        if (exponent < -4 || exponent >= 16) {
            placePoint(out, start, decimals);
            appendExponent(out, exponent);
        } else {
            placePoint(out.repeat('0', Math.max(0, exponent - decimals)), start, Math.max(0, decimals - exponent));
        }
        return out;
    }

    /** Appends {@code %f}. */
    static void fixed(StringBuilder out, double value, int decimals) {
        int start = out.length();
        appendScaled(out, value, decimals);
        placePoint(out, start, decimals);
    }

    /** Appends {@code %e}. */
    static void scientific(StringBuilder out, double value, int decimals) {
        int start = out.length();
        int exponent = appendSignificant(out, value, decimals + 1);
        placePoint(out, start, decimals);
        appendExponent(out, exponent);
    }

    /** Appends {@code %g}. */
    static void general(StringBuilder out, double value, int digits, boolean keepZeros) {
        int start = out.length();
        int exponent = appendSignificant(out, value, digits);
        boolean plain = exponent >= -4 && exponent < digits;
        int decimals = plain ? digits - 1 - exponent : digits - 1;
        while (!keepZeros && decimals > 0 && out.charAt(out.length() - 1) == '0') {
            out.setLength(out.length() - 1);
            decimals--;
        }
        placePoint(out, start, decimals);
        if (!plain) {
            appendExponent(out, exponent);
        }
    }

    /** Appends exactly this many significant digits, and returns the power of ten of the first. */
    private static int appendSignificant(StringBuilder out, double value, int digits) {
        if (value == 0) {
            out.repeat('0', digits);
            return 0;
        }
        int start = out.length();
        // The guess errs low, so that only a surplus digit, from the guess or from a carry, needs another try.
        for (int exponent = (int) Math.floor(Math.log10(value) - 1e-12); ; exponent++) {
            appendScaled(out, value, digits - 1 - exponent);
            if (out.length() - start == digits) {
                return exponent;
            }
            out.setLength(start);
        }
    }

    /** Appends the integer nearest to value times 10^power. */
    private static void appendScaled(StringBuilder out, double value, int power) {
        if (Math.abs(power) < POWERS.length) {
            double scaled = power >= 0 ? value * POWERS[power] : value / POWERS[-power];
            // Below 2^52 every half is a double, so the one rounding above can reach a tie but not cross it.
            if (scaled < 0x1p52 && Math.abs(scaled - Math.rint(scaled)) != 0.5) {
                out.append((long) Math.rint(scaled));
                return;
            }
            // From 2^53 on the product is even, and a fused multiply-add gives its rounding error exactly.
            if (power >= 0 && scaled >= 0x1p53 && scaled < 0x1p62) {
                out.append((long) scaled + (long) Math.rint(Math.fma(value, POWERS[power], -scaled)));
                return;
            }
        }
        out.append(new BigDecimal(value)
                .scaleByPowerOfTen(power)
                .setScale(0, RoundingMode.HALF_EVEN)
                .toPlainString());
    }

    private static void placePoint(StringBuilder out, int start, int decimals) {
        while (out.length() - start <= decimals) {
            out.insert(start, '0');
        }
        if (decimals > 0) {
            out.insert(out.length() - decimals, '.');
        }
    }

    private static void appendExponent(StringBuilder out, int exponent) {
        out.append(exponent < 0 ? "e-" : "e+")
                .append(Math.abs(exponent) < 10 ? "0" : "")
                .append(Math.abs(exponent));
    }
}
