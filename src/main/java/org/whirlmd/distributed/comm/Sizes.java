package org.whirlmd.distributed.comm;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers of bytes as users write them: 512, 64K, 8M, 1G. */
final class Sizes {
    private static final String UNITS = " KMG";
    private static final Pattern SIZE = Pattern.compile("(\\d{1,9})([KMG]?)|(\\d{1,15})");

    private Sizes() {}

    static OptionalLong parse(String text) {
        Matcher size = SIZE.matcher(text.toUpperCase(Locale.ROOT));
        if (!size.matches()) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(
                size.group(1) == null
                        ? Long.parseLong(text)
                        : Long.parseLong(size.group(1)) << (10 * UNITS.indexOf(size.group(2))));
    }

    static String text(long bytes) {
        int unit = bytes == 0 ? 0 : Math.min(UNITS.length() - 1, Long.numberOfTrailingZeros(bytes) / 10);
        return ((bytes >> (10 * unit)) + UNITS.substring(unit, unit + 1)).strip();
    }
}
