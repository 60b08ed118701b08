package org.whirlmd.io;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import org.whirlmd.model.WhirlException;

/**
 * Reads numbers as scripts and data files spell them: decimal, finite, and independent of the locale.
 *
 * @hidden
 */
public final class Numbers {
    private Numbers() {}

    public static double real(String word) {
        return real(word, 0, word.length());
    }

    public static long integer(String word) {
        return integer(word, 0, word.length());
    }

    static double real(String text, int start, int end) {
        try {
            // Java's syntax also has "1d", "2f", "NaN" and hexadecimal.
            for (int at = start; at < end; at++) {
                char c = text.charAt(at);
                if ((c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E') {
                    throw new NumberFormatException();
                }
            }
            double value = JavaDoubleParser.parseDouble(text, start, end - start);
            if (Double.isInfinite(value)) {
                throw new WhirlException("The number " + text.substring(start, end) + " is too large");
            }
            return value;
        } catch (NumberFormatException e) {
            throw new WhirlException("Expected a number, not '" + text.substring(start, end) + "'", e);
        }
    }

    static long integer(String text, int start, int end) {
        try {
            return Long.parseLong(text, start, end, 10);
        } catch (NumberFormatException e) {
            throw new WhirlException("Expected an integer, not '" + text.substring(start, end) + "'", e);
        }
    }
}
