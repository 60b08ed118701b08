package org.whirlmd.io;

import java.util.Arrays;
import java.util.regex.Pattern;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** The blank-separated fields of one line, up to its comment. Reused from line to line. */
final class Fields {
    private static final Pattern NUMBER = Pattern.compile("(^|\\s)[-+]?\\.?\\d");

    private String line = "";
    private String comment = "";
    private int[] edges = new int[32];
    private int count;

    /** Whether a line has no fields. */
    static boolean isBlank(String text) {
        int at = 0;
        while (at < text.length() && (text.charAt(at) <= ' ' || text.charAt(at) == '\u00a0')) {
            at++;
        }
        return at == text.length() || text.charAt(at) == '#';
    }

    static boolean hasNumber(String text) {
        return NUMBER.matcher(text).find();
    }

    void split(String text) {
        // Text that was pasted from a web page may have no-break spaces.
        line = text.replace('\u00a0', ' ');
        count = 0;
        int hash = line.indexOf('#');
        int end = hash < 0 ? line.length() : hash;
        comment = hash < 0 ? "" : line.substring(hash + 1).strip();
        int at = 0;
        while (at < end) {
            if (line.charAt(at) <= ' ') {
                at++;
                continue;
            }
            if (2 * count == edges.length) {
                edges = Arrays.copyOf(edges, 2 * edges.length);
            }
            edges[2 * count] = at;
            while (at < end && line.charAt(at) > ' ') {
                at++;
            }
            edges[2 * count++ + 1] = at;
        }
    }

    int count() {
        return count;
    }

    String comment() {
        return comment;
    }

    boolean isWord(int field) {
        return Character.isLetter(line.charAt(edges[2 * field]));
    }

    /** Whether no field is a number, as in the name of a section. */
    boolean hasOnlyWords() {
        int words = 0;
        while (words < count && isWord(words)) {
            words++;
        }
        return words == count;
    }

    boolean isNumeric(int field) {
        char first = line.charAt(edges[2 * field]);
        return (first >= '0' && first <= '9') || first == '+' || first == '-';
    }

    void require(boolean valid, String layout) {
        if (!valid) {
            throw new WhirlException("Expected " + layout + ", not '" + textFrom(0) + "'");
        }
    }

    String text(int field) {
        return line.substring(edges[2 * field], edges[2 * field + 1]);
    }

    /** The fields from this one on, joined by single blanks. */
    String textFrom(int first) {
        StringBuilder text = new StringBuilder();
        for (int field = first; field < count; field++) {
            text.append(field > first ? " " : "").append(line, edges[2 * field], edges[2 * field + 1]);
        }
        return text.toString();
    }

    long integer(int field) {
        return Numbers.integer(line, edges[2 * field], edges[2 * field + 1]);
    }

    int integer(int field, int min, int max, String what) {
        return Require.between(integer(field), min, max, what);
    }

    double real(int field) {
        return Numbers.real(line, edges[2 * field], edges[2 * field + 1]);
    }

    Vec3 vector(int first) {
        return new Vec3(real(first), real(first + 1), real(first + 2));
    }
}
