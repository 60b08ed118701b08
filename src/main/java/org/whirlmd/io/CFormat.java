package org.whirlmd.io;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.whirlmd.model.WhirlException;

/** A C format for one number, such as {@code %g}, {@code %20.10f} or {@code %8d}. It ignores the locale. */
public final class CFormat {
    private static final Pattern SYNTAX =
            Pattern.compile("([^%]*)%([-+ 0#]*)(\\d{0,3})(?:\\.(\\d{0,3}))?l{0,2}([dieEfFgG])([^%]*)");
    private static final int DEFAULT_PRECISION = 6;

    private final String prefix;
    private final String suffix;
    private final String plusSign;
    private final boolean leftAligned;
    private final boolean zeroPadded;
    private final boolean alternate;
    private final boolean upperCase;
    private final int width;
    private final int precision;
    private final char conversion;

    /** Parses a format with one conversion, and perhaps text around it. */
    public CFormat(String format) {
        Matcher parts = SYNTAX.matcher(format);
        if (!parts.matches()) {
            throw new WhirlException("'" + format + "' is not a format for one number, such as %g, %.6f or %8d");
        }
        String flags = parts.group(2);
        prefix = parts.group(1);
        suffix = parts.group(6);
        plusSign = flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
        leftAligned = flags.contains("-");
        alternate = flags.contains("#");
        upperCase = Character.isUpperCase(parts.group(5).charAt(0));
        conversion = Character.toLowerCase(parts.group(5).charAt(0));
        width = Integer.parseInt("0" + parts.group(3));
        boolean hasPrecision = parts.group(4) != null;
        precision = hasPrecision ? Integer.parseInt("0" + parts.group(4)) : isInteger() ? 1 : DEFAULT_PRECISION;
        zeroPadded = flags.contains("0") && !(hasPrecision && isInteger());
    }

    /** Formats one value with a format that is used only once. */
    public static String format(String format, double value) {
        return new CFormat(format).format(value);
    }

    /** Whether this is {@code %d} or {@code %i}, which cut off a value's fraction. */
    public boolean isInteger() {
        return conversion == 'd' || conversion == 'i';
    }

    /** Returns this format if it can show fractions. */
    public CFormat requireReal() {
        if (isInteger()) {
            throw new WhirlException("A floating-point value needs a format with e, f or g, not " + conversion);
        }
        return this;
    }

    public String format(double value) {
        StringBuilder out = new StringBuilder();
        append(out, value);
        return out.toString();
    }

    public void append(StringBuilder out, double value) {
        int start = out.append(prefix).length();
        boolean negative = isInteger() ? value <= -1 : value < 0 || 1 / value < 0;
        int digitsStart = out.append(negative ? "-" : plusSign).length();
        if (Double.isFinite(value)) {
            appendDigits(out, Math.abs(value));
        } else {
            out.append(Double.isNaN(value) ? "nan" : "inf");
        }
        if (upperCase) {
            out.replace(start, out.length(), out.substring(start).toUpperCase(Locale.ROOT));
        }
        int padding = width - (out.length() - start);
        if (padding > 0) {
            boolean zeros = zeroPadded && !leftAligned && Double.isFinite(value);
            out.insert(leftAligned ? out.length() : zeros ? digitsStart : start, (zeros ? "0" : " ").repeat(padding));
        }
        out.append(suffix);
    }

    private void appendDigits(StringBuilder out, double magnitude) {
        int start = out.length();
        switch (conversion) {
            case 'f' -> Decimals.fixed(out, magnitude, precision);
            case 'e' -> Decimals.scientific(out, magnitude, precision);
            case 'g' -> Decimals.general(out, magnitude, Math.max(1, precision), alternate);
            default -> {
                out.append((long) magnitude);
                while (out.length() - start < precision) {
                    out.insert(start, '0');
                }
            }
        }
        if (alternate && !isInteger() && out.indexOf(".", start) < 0) {
            int exponent = out.indexOf("e", start);
            out.insert(exponent < 0 ? out.length() : exponent, '.');
        }
    }
}
