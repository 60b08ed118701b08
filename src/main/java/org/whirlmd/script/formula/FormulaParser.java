package org.whirlmd.script.formula;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.WhirlException;

/** Precedence climbing. As in LAMMPS, a sign binds tighter than a power: -2^2 is 4. */
final class FormulaParser {
    private static final Pattern NUMBER = Pattern.compile("[\\d.]+([eE][-+]?\\d+)?");
    private static final Pattern NAME = Pattern.compile("[A-Za-z]\\w*");
    /** The date of the LAMMPS release whose language this is. */
    private static final double LANGUAGE_VERSION = 20_250_722;

    private final String text;
    private int at;
    private int depth;

    FormulaParser(String text) {
        this.text = text;
    }

    Formula parse() {
        Formula formula = chain(0);
        if (at < text.length()) {
            throw expected("an operator");
        }
        return formula;
    }

    /** Parses operands joined by operators that bind tighter than the given precedence. */
    private Formula chain(int looser) {
        Formula first = operand();
        List<Operator> operators = new ArrayList<>();
        List<Formula> operands = new ArrayList<>();
        for (Operator operator = operator(looser); operator != null; operator = operator(looser)) {
            operators.add(operator);
            operands.add(chain(operator.precedence));
        }
        return operators.isEmpty() ? first : new Formula.Chain(first, List.copyOf(operators), List.copyOf(operands));
    }

    private @Nullable Operator operator(int looser) {
        for (Operator operator : Operator.values()) {
            if (operator.precedence > looser && take(operator.symbol)) {
                return operator;
            }
        }
        skipBlanks();
        return null;
    }

    private Formula operand() {
        if (++depth > Formula.MAX_DEPTH) {
            throw new WhirlException("A formula may nest at most " + Formula.MAX_DEPTH + " levels deep");
        }
        Formula operand;
        if (take("-")) {
            operand = new Formula.Call(MathFunction.NEGATE, List.of(operand()));
        } else if (take("!")) {
            operand = new Formula.Call(MathFunction.NOT, List.of(operand()));
        } else if (take("(")) {
            operand = chain(0);
            close();
        } else {
            String number = take(NUMBER);
            operand = number != null ? new Formula.Constant(Numbers.real(number)) : named();
        }
        depth--;
        return operand;
    }

    private Formula named() {
        String name = take(NAME);
        if (name == null) {
            throw expected("a value");
        }
        if (take("(")) {
            return call(name);
        }
        if (name.startsWith("c_") || name.startsWith("f_") || take("[")) {
            throw new WhirlException("Formulas cannot refer to computes, fixes or vectors, as '" + name + "' does");
        }
        return switch (name) {
            case "PI" -> new Formula.Constant(Math.PI);
            case "version" -> new Formula.Constant(LANGUAGE_VERSION);
            case "on", "true", "yes" -> new Formula.Constant(1);
            case "off", "false", "no" -> new Formula.Constant(0);
            default -> name.startsWith("v_") ? new Formula.Variable(name.substring(2)) : new Formula.Keyword(name);
        };
    }

    private Formula call(String name) {
        MathFunction function = MathFunction.named(name);
        List<Formula> arguments = new ArrayList<>();
        do {
            arguments.add(chain(0));
        } while (take(","));
        close();
        if (arguments.size() != function.arity) {
            throw new WhirlException(
                    "The function " + name + " takes " + function.arity + " argument(s), not " + arguments.size());
        }
        return new Formula.Call(function, List.copyOf(arguments));
    }

    private void close() {
        if (!take(")")) {
            throw expected("')'");
        }
    }

    private boolean take(String symbol) {
        skipBlanks();
        boolean found = text.startsWith(symbol, at);
        at += found ? symbol.length() : 0;
        return found;
    }

    private @Nullable String take(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher.group();
    }

    private void skipBlanks() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private WhirlException expected(String what) {
        return new WhirlException("Expected " + what + " at character " + (at + 1) + " of the formula '" + text + "'");
    }
}
