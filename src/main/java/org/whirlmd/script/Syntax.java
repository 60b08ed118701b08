package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.whirlmd.model.WhirlException;

/** Quotes, comments and words. */
final class Syntax {
    private static final String TRIPLE_QUOTE = "\"\"\"";
    private static final Pattern LABEL = Pattern.compile("\\s*label\\s+[\"']?([^\\s#\"']+)");

    private Syntax() {}

    /** The line up to its first {@code #} outside quotes. */
    static String withoutComment(String line) {
        int at = 0;
        while (at < line.length() && line.charAt(at) != '#') {
            at = afterQuoted(line, at);
        }
        return line.substring(0, at);
    }

    /** Replaces the quotes, minus signs and invisible characters that word processors and web pages put in. */
    static String plain(String line) {
        if (line.chars().allMatch(c -> c < 0x80)) {
            return line;
        }
        return line.replaceAll("[\u201C\u201D]", "\"")
                .replaceAll("[\u2018\u2019]", "'")
                .replace('\u2212', '-')
                .replaceAll("[\u200B\u2060\uFEFF]", "")
                .replaceAll("\\p{Zs}", " ");
    }

    static boolean togglesTripleQuotes(String line) {
        return line.contains(TRIPLE_QUOTE) && line.split(TRIPLE_QUOTE, -1).length % 2 == 0;
    }

    /** The name that the line gives itself, if it is a {@code label} command. */
    static Optional<String> label(String line) {
        Matcher parts = LABEL.matcher(line);
        return parts.lookingAt() ? Optional.of(parts.group(1)) : Optional.empty();
    }

    /** Splits at blanks. A word in quotes may hold blanks, and loses its quotes. */
    static List<String> words(String line) {
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < line.length()) {
            int start = at;
            String quote = quoteAt(line, at);
            if (Character.isWhitespace(line.charAt(at))) {
                at++;
            } else if (quote.isEmpty()) {
                while (at < line.length() && !Character.isWhitespace(line.charAt(at))) {
                    at++;
                }
                words.add(line.substring(start, at));
            } else {
                at = afterQuoted(line, at);
                if (at == start + 1 || (at < line.length() && !Character.isWhitespace(line.charAt(at)))) {
                    throw new WhirlException("A quote must be closed, and followed by a blank: "
                            + line.substring(start).lines().findFirst().orElseThrow());
                }
                words.add(line.substring(start + quote.length(), at - quote.length()));
            }
        }
        return words;
    }

    /** The position after the quoted text that starts here, or else the next position. */
    static int afterQuoted(String line, int at) {
        String quote = quoteAt(line, at);
        int closing = quote.isEmpty() ? -1 : line.indexOf(quote, at + quote.length());
        return closing < 0 ? at + 1 : closing + quote.length();
    }

    private static String quoteAt(String line, int at) {
        char c = line.charAt(at);
        return line.startsWith(TRIPLE_QUOTE, at) ? TRIPLE_QUOTE : c == '"' ? "\"" : c == '\'' ? "'" : "";
    }
}
