package org.whirlmd.force;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.whirlmd.force.Expression.Step;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/** Turns the text of an {@link Expression} into its steps. Each rule returns the index of the step with its value. */
final class ExpressionParser {
    private static final Pattern NUMBER = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?"),
            NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final int QUOTED_LENGTH = 200;

    private final String text;
    private final String argument;
    private final boolean ofPair;
    private final List<Step> steps = new ArrayList<>();
    private final Map<String, Integer> named = new HashMap<>();
    private String part = "";
    private int at;
    private int depth;

    ExpressionParser(String text, String argument, boolean ofPair) {
        this.text = text.replaceAll("[\\s\"']", "");
        this.argument = argument;
        this.ofPair = ofPair;
        Require.between(this.text.length(), 1, Expression.MOST_LENGTH, "The number of characters in an expression");
    }

    Expression parse() {
        named.put(argument, add(new Expression.Argument()));
        List<String> parts = List.of(text.split(";", -1));
        for (String definition : parts.subList(1, parts.size()).reversed()) {
            if (!definition.isEmpty()) {
                begin(definition);
                String name = take(NAME).orElseThrow(() -> expected("a name to define"));
                require('=');
                named.put(name, whole());
            }
        }
        begin(parts.getFirst());
        int result = whole();
        return new Expression(text, steps, result);
    }

    private void begin(String next) {
        part = next;
        at = 0;
    }

    private int whole() {
        int value = sum();
        if (at < part.length()) {
            throw expected("an operator");
        }
        return value;
    }

    private int sum() {
        int value = product();
        while (sees('+') || sees('-')) {
            value = call(part.charAt(at++) == '+' ? Operation.PLUS : Operation.MINUS, value, product());
        }
        return value;
    }

    private int product() {
        int value = factor();
        while (sees('*') || sees('/')) {
            value = call(part.charAt(at++) == '*' ? Operation.TIMES : Operation.OVER, value, factor());
        }
        return value;
    }

    /** A power binds tighter than a sign, and groups from the right. */
    private int factor() {
        if (++depth > Expression.MOST_DEPTH) {
            throw new WhirlException("An expression may nest at most " + Expression.MOST_DEPTH + " levels deep");
        }
        int value = take('-') ? call(Operation.NEGATE, factor()) : operand();
        value = take('^') ? call(Operation.POW, value, factor()) : value;
        depth--;
        return value;
    }

    private int operand() {
        if (take('(')) {
            int value = sum();
            require(')');
            return value;
        }
        Optional<String> number = take(NUMBER);
        if (number.isPresent()) {
            return add(new Expression.Constant(Double.parseDouble(number.get())));
        }
        String name = take(NAME).orElseThrow(() -> expected("a number, a name or '('"));
        return take('(') ? function(name) : value(name);
    }

    private int value(String name) {
        if (name.startsWith("v_")) {
            return add(new Expression.Variable(name.substring(2)));
        }
        Integer step = named.get(name);
        if (step == null) {
            throw failure("The name '" + name + "' is neither " + argument + " nor defined further on, after a ';',");
        }
        return step;
    }

    private int function(String name) {
        List<Operation> known = Operation.FUNCTIONS.stream()
                .filter(each -> ofPair || each != Operation.ZBL)
                .toList();
        Operation function = known.stream()
                .filter(each -> each.spelling().equals(name))
                .findAny()
                .orElseThrow(() -> failure("There is no function '" + name + "' (only "
                        + String.join(
                                ", ", known.stream().map(Operation::spelling).toList()) + ")"));
        List<Integer> operands = new ArrayList<>();
        do {
            operands.add(sum());
        } while (take(','));
        require(')');
        if (operands.size() != function.arity) {
            throw failure("The function " + name + " takes " + function.arity
                    + (function.arity == 1 ? " argument" : " arguments") + ", not " + operands.size() + ",");
        }
        return add(new Expression.Call(function, operands));
    }

    private int call(Operation operation, Integer... operands) {
        return add(new Expression.Call(operation, List.of(operands)));
    }

    private int add(Step step) {
        steps.add(step);
        return steps.size() - 1;
    }

    private boolean sees(char symbol) {
        return at < part.length() && part.charAt(at) == symbol;
    }

    private boolean take(char symbol) {
        boolean found = sees(symbol);
        at += found ? 1 : 0;
        return found;
    }

    private Optional<String> take(Pattern pattern) {
        Matcher matcher = pattern.matcher(part).region(at, part.length());
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        at = matcher.end();
        return Optional.of(matcher.group());
    }

    private void require(char symbol) {
        if (!take(symbol)) {
            throw expected("'" + symbol + "'");
        }
    }

    private WhirlException expected(String what) {
        return failure("Expected " + what + " at character " + (at + 1));
    }

    private WhirlException failure(String problem) {
        return new WhirlException(problem + " in the expression '"
                + (part.length() > QUOTED_LENGTH ? part.substring(0, QUOTED_LENGTH) + "..." : part) + "'");
    }
}
