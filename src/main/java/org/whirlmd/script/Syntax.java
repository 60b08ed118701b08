package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.whirlmd.model.WhirlException;
import org.whirlmd.script.formula.Formula;

/** Quotes, comments, {@code $} references and words. */
final class Syntax {
    static final String TRIPLE_QUOTE = "\"\"\"";

    private Syntax() {}

    /** The line up to its first {@code #} outside quotes. */
    static String withoutComment(String line) {
        int at = 0;
        while (at < line.length() && line.charAt(at) != '#') {
            at = afterQuoted(line, at);
        }
        return line.substring(0, at);
    }

    /**
     * Replaces {@code $x}, {@code ${name}} and {@code $(formula)} outside quotes. Replacements are scanned in turn.
     *
     * @param variable gives the text of a variable
     * @param immediate gives the text for what stands between the parentheses
     */
    static String substitute(String line, UnaryOperator<String> variable, UnaryOperator<String> immediate) {
        return substitute(line, variable, immediate, 0);
    }

    private static String substitute(
            String line, UnaryOperator<String> variable, UnaryOperator<String> immediate, int depth) {
        if (depth > Formula.MAX_DEPTH) {
            throw new WhirlException("The text of a variable refers to itself: '" + line + "'");
        }
        StringBuilder result = new StringBuilder();
        int at = 0;
        while (at < line.length()) {
            int end;
            if (line.charAt(at) == '$') {
                end = afterReference(line, at);
                char opening = line.charAt(at + 1);
                String value = opening == '('
                        ? immediate.apply(line.substring(at + 2, end - 1))
                        : variable.apply(opening == '{' ? line.substring(at + 2, end - 1) : String.valueOf(opening));
                result.append(substitute(value, variable, immediate, depth + 1));
            } else {
                end = afterQuoted(line, at);
                result.append(line, at, end);
            }
            at = end;
        }
        return result.toString();
    }

    private static int afterReference(String line, int dollar) {
        int open = 0;
        for (int at = dollar + 1; at < line.length(); at++) {
            char opening = line.charAt(dollar + 1);
            char c = line.charAt(at);
            open += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (opening == '{' ? c == '}' : opening != '(' || open == 0) {
                return at + 1;
            }
        }
        throw new WhirlException("The reference '" + line.substring(dollar).strip() + "' is not complete");
    }

    /** Splits at blanks. A word in quotes may hold blanks, and loses its quotes. */
    static List<String> words(String line) {
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < line.length()) {
            int start = at;
            String quote = quoteAt(line, at);
            if (isBlank(line.charAt(at))) {
                at++;
            } else if (quote.isEmpty()) {
                while (at < line.length() && !isBlank(line.charAt(at))) {
                    at++;
                }
                words.add(line.substring(start, at));
            } else {
                at = afterQuoted(line, at);
                if (at == start + 1 || (at < line.length() && !isBlank(line.charAt(at)))) {
                    throw new WhirlException(
                            "A quote must be closed, and followed by a blank: " + line.substring(start));
                }
                words.add(line.substring(start + quote.length(), at - quote.length()));
            }
        }
        return words;
    }

    /** Scripts pasted from web pages hold no-break spaces. */
    private static boolean isBlank(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }

    /** The position after the quoted text that starts here, or else the next position. */
    private static int afterQuoted(String line, int at) {
        String quote = quoteAt(line, at);
        int closing = quote.isEmpty() ? -1 : line.indexOf(quote, at + quote.length());
        return closing < 0 ? at + 1 : closing + quote.length();
    }

    private static String quoteAt(String line, int at) {
        char c = line.charAt(at);
        return line.startsWith(TRIPLE_QUOTE, at) ? TRIPLE_QUOTE : c == '"' ? "\"" : c == '\'' ? "'" : "";
    }
}
