package org.whirlmd.script;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import org.whirlmd.io.CFormat;
import org.whirlmd.model.WhirlException;
import org.whirlmd.script.formula.Formula;

/** Replaces {@code $x}, {@code ${name}} and {@code $(formula)} outside quotes, in one line. */
final class Substitution {
    /** Counts the references too, since texts that each name the next twice grow beyond any bound. */
    static final int MAX_CHARACTERS = 10_000_000;

    private static final CFormat VARIABLE_FORMAT = new CFormat("%.15g");
    private static final CFormat IMMEDIATE_FORMAT = new CFormat("%.20g");

    private final Session session;
    private final StringBuilder result = new StringBuilder();
    private long characters;

    Substitution(Session session) {
        this.session = session;
    }

    String apply(String line) {
        append(line, 0);
        return result.toString();
    }

    /** Replacements are scanned in turn. */
    private void append(String text, int depth) {
        if (depth > Formula.MAX_DEPTH) {
            throw new WhirlException("The text of a variable refers to itself: '" + text + "'");
        }
        characters += depth == 0 ? 0 : text.length();
        if (characters > MAX_CHARACTERS) {
            throw new WhirlException("Variables may add at most " + MAX_CHARACTERS + " characters to a line");
        }
        for (int at = 0, end; at < text.length(); at = end) {
            if (text.charAt(at) == '$') {
                end = afterReference(text, at);
                append(replacement(text.substring(at + 1, end)), depth + 1);
            } else {
                end = Syntax.afterQuoted(text, at);
                result.append(text, at, end);
            }
        }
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

    private String replacement(String reference) {
        String inner = reference.length() == 1 ? reference : reference.substring(1, reference.length() - 1);
        try {
            return reference.startsWith("(") ? immediate(inner) : text(inner);
        } catch (Unknowable e) {
            return Unknowable.TEXT;
        }
    }

    private String immediate(String source) {
        int colon = source.lastIndexOf(":%");
        CFormat format = colon < 0 ? IMMEDIATE_FORMAT : new CFormat(source.substring(colon + 1)).requireReal();
        String formula = colon < 0 ? source : source.substring(0, colon);
        return format.format(session.variables.evaluate(formula));
    }

    /** What {@code ${name}} stands for. */
    String text(String name) {
        Variables variables = session.variables;
        return switch (variables.get(name)) {
            case Variable.Texts texts -> texts.texts().get(texts.position());
            case Variable.Counter counter -> CFormat.format("%0" + counter.width() + "d", counter.value());
            case Variable.Environment(String key) -> Objects.requireNonNullElse(session.environment(key), "");
            case Variable.Formatted(String other, String format) ->
                CFormat.format(format, variables.within(name, () -> variables.value("v_" + other)));
            case Variable.Unknown _ -> throw new Unknowable();
            case Variable _
            when variables.kind(name) == Variables.Kind.VECTOR ->
                Arrays.stream(variables.vector(name))
                        .mapToObj(Substitution::shortest)
                        .collect(Collectors.joining(",", "[", "]"));
            default -> VARIABLE_FORMAT.format(variables.value("v_" + name));
        };
    }

    /** The fewest digits that identify the number, with an exponent outside 0.0001 to 1e16. */
    private static String shortest(double value) {
        BigDecimal digits = BigDecimal.valueOf(value).stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        return exponent >= -4 && exponent < 16
                ? digits.toPlainString()
                : CFormat.format("%." + (digits.precision() - 1) + "e", value);
    }
}
