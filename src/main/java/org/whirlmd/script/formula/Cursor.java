package org.whirlmd.script.formula;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.WhirlException;

/** Reads the symbols of a formula or a condition from left to right, passing over blanks. */
final class Cursor {
    private final String text;
    private final String kind;
    private int at;
    private int depth;

    /** Messages call the text by its kind. */
    Cursor(String text, String kind) {
        this.text = text;
        this.kind = kind;
    }

    boolean take(String symbol) {
        skipBlanks();
        boolean found = text.startsWith(symbol, at);
        at += found ? symbol.length() : 0;
        return found;
    }

    boolean sees(Pattern pattern) {
        return ahead(pattern).lookingAt();
    }

    /** Empty if the pattern does not come next. */
    String take(Pattern pattern) {
        Matcher matcher = ahead(pattern);
        String found = matcher.lookingAt() ? matcher.group() : "";
        at += found.length();
        return found;
    }

    private Matcher ahead(Pattern pattern) {
        skipBlanks();
        return pattern.matcher(text).region(at, text.length());
    }

    /** Takes the next operator if its precedence is above {@code looser} and at most {@code tightest}. */
    @Nullable
    Operator takeOperator(int looser, int tightest) {
        for (Operator operator : Operator.values()) {
            if (operator.precedence > looser && operator.precedence <= tightest && take(operator.symbol)) {
                return operator;
            }
        }
        return null;
    }

    void require(String symbol) {
        if (!take(symbol)) {
            throw expected("'" + symbol + "'");
        }
    }

    void requireEnd(String otherwise) {
        skipBlanks();
        if (at < text.length()) {
            throw expected(otherwise);
        }
    }

    void descend() {
        if (++depth > Formula.MAX_DEPTH) {
            throw new WhirlException("A " + kind + " may nest at most " + Formula.MAX_DEPTH + " levels deep");
        }
    }

    void ascend() {
        depth--;
    }

    WhirlException expected(String what) {
        return new WhirlException(
                "Expected " + what + " at character " + (at + 1) + " of the " + kind + " '" + text + "'");
    }

    private void skipBlanks() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }
}
