package org.whirlmd.script;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.whirlmd.io.CFormat;

/** The numbers and rows in the files of the {@code ave/} fixes. */
final class ReportRows {
    static final CFormat GENERAL = new CFormat(" %g"), INTEGER = new CFormat(" %d");

    private ReportRows() {}

    /** A line with the step and the number of rows, and these further numbers. */
    static StringBuilder heading(long step, int rows, double... more) {
        StringBuilder text = new StringBuilder().append(step).append(' ').append(rows);
        Arrays.stream(more).forEach(value -> text.append(' ').append(exact(value)));
        return text.append('\n');
    }

    /** Appends each row, after its number. {@code formats} maps a column to its format. */
    static StringBuilder numbered(StringBuilder text, String indent, double[][] columns, IntFunction<CFormat> formats) {
        for (int row = 0; row < columns[0].length; row++) {
            append(text.append(indent).append(row + 1), columns, row, formats);
        }
        return text;
    }

    static StringBuilder append(StringBuilder text, double[][] columns, int row, IntFunction<CFormat> formats) {
        for (int column = 0; column < columns.length; column++) {
            int start = text.length();
            formats.apply(column).append(text, columns[column][row]);
            // A format with no blank of its own would run two numbers together.
            if (isPartOfNumber(text.charAt(start)) && isPartOfNumber(text.charAt(start - 1))) {
                text.insert(start, ' ');
            }
        }
        return text.append('\n');
    }

    private static boolean isPartOfNumber(char letter) {
        return Character.isLetterOrDigit(letter) || "+-.".indexOf(letter) >= 0;
    }

    /** The fewest digits that read back as the same number. */
    static String exact(double value) {
        if (value == 0 || !Double.isFinite(value)) {
            return CFormat.format("%g", value);
        }
        BigDecimal digits = BigDecimal.valueOf(value).stripTrailingZeros();
        boolean plain = Math.abs(value) >= 1e-4 && Math.abs(value) < 1e16;
        return plain ? digits.toPlainString() : CFormat.format("%." + digits.precision() + "g", value);
    }
}
