package org.whirlmd.script.formula;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.WhirlException;

/** Precedence climbing. As in LAMMPS, a sign binds tighter than a power: -2^2 is 4. */
final class FormulaParser {
    private static final Pattern NUMBER = Pattern.compile("[\\d.]+([eE][-+]?\\d+)?");
    private static final Pattern NAME = Pattern.compile("[A-Za-z]\\w*");
    private static final Pattern INDEX = Pattern.compile("\\d+|v_\\w+");
    private static final Pattern WORDS = Pattern.compile("[^)]+");
    /** The date of the LAMMPS release whose language this is. */
    private static final double LANGUAGE_VERSION = 20_250_722;

    private static final Map<String, Enum<?>> FUNCTIONS = Stream.<Enum<?>[]>of(
                    MathFunction.values(), StepSequence.values(), Reduction.values(), Query.values())
            .flatMap(Stream::of)
            .filter(function -> function != MathFunction.NEGATE && function != MathFunction.NOT)
            .collect(Collectors.toUnmodifiableMap(
                    function -> function.name().toLowerCase(Locale.ROOT), function -> function));

    private final Cursor cursor;

    FormulaParser(String text) {
        cursor = new Cursor(text, "formula");
    }

    Formula parse() {
        Formula formula = cursor.take("[") ? new Formula.Elements(list("]")) : chain(0);
        cursor.requireEnd("an operator");
        return formula;
    }

    /** Parses operands joined by operators that bind tighter than the given precedence. */
    private Formula chain(int looser) {
        List<Formula> operands = new ArrayList<>(List.of(operand()));
        List<Operator> operators = new ArrayList<>();
        for (Operator operator = operator(looser); operator != null; operator = operator(looser)) {
            operators.add(operator);
            operands.add(chain(operator.precedence));
        }
        return operators.isEmpty()
                ? operands.getFirst()
                : new Formula.Chain(List.copyOf(operands), List.copyOf(operators));
    }

    private @Nullable Operator operator(int looser) {
        return cursor.takeOperator(looser, Operator.POWER.precedence);
    }

    private Formula operand() {
        cursor.descend();
        Formula operand;
        if (cursor.take("-")) {
            operand = new Formula.Call(MathFunction.NEGATE, List.of(operand()));
        } else if (cursor.take("!")) {
            operand = new Formula.Call(MathFunction.NOT, List.of(operand()));
        } else if (cursor.take("(")) {
            operand = chain(0);
            cursor.require(")");
        } else if (cursor.sees(NUMBER)) {
            operand = new Formula.Constant(Numbers.real(cursor.take(NUMBER)));
        } else if (cursor.sees(NAME)) {
            String name = cursor.take(NAME);
            operand = cursor.take("(") ? call(name) : named(name);
        } else {
            throw cursor.expected("a value");
        }
        cursor.ascend();
        return operand;
    }

    private Formula named(String name) {
        return switch (name) {
            case "PI" -> new Formula.Constant(Math.PI);
            case "version" -> new Formula.Constant(LANGUAGE_VERSION);
            case "on", "true", "yes" -> new Formula.Constant(1);
            case "off", "false", "no" -> new Formula.Constant(0);
            default -> new Formula.Name(name, indices());
        };
    }

    private List<Formula> indices() {
        List<Formula> indices = new ArrayList<>();
        while (cursor.take("[")) {
            String index = cursor.take(INDEX);
            if (index.isEmpty()) {
                throw cursor.expected("a whole number or v_name");
            }
            indices.add(
                    index.startsWith("v_")
                            ? new Formula.Name(index, List.of())
                            : new Formula.Constant(Numbers.real(index)));
            cursor.require("]");
        }
        return List.copyOf(indices);
    }

    private Formula call(String name) {
        if (name.equals("ternary")) {
            List<Formula> parts = arguments(name, 3);
            return new Formula.Choice(parts.get(0), parts.get(1), parts.get(2));
        }
        return switch (FUNCTIONS.get(name)) {
            case MathFunction function -> new Formula.Call(function, arguments(name, function.arity));
            case StepSequence sequence -> new Formula.NextStep(sequence, arguments(name, sequence.arity));
            case Reduction reduction ->
                new Formula.Reduce(reduction, arguments(name, 1).getFirst());
            case Query query -> new Formula.Ask(query, counted(name, words(), query.fewest, query.most));
            case null, default -> throw new WhirlException("Unknown or unsupported function '" + name + "'");
        };
    }

    private List<Formula> arguments(String function, int arity) {
        return counted(function, list(")"), arity, arity);
    }

    private List<Formula> list(String closing) {
        List<Formula> formulas = new ArrayList<>();
        do {
            formulas.add(chain(0));
        } while (cursor.take(","));
        cursor.require(closing);
        return List.copyOf(formulas);
    }

    private List<String> words() {
        String text = cursor.take(WORDS);
        cursor.require(")");
        return text.isEmpty()
                ? List.of()
                : Stream.of(text.split(",", -1)).map(String::strip).toList();
    }

    private static <T> List<T> counted(String function, List<T> arguments, int fewest, int most) {
        if (arguments.size() < fewest || arguments.size() > most) {
            throw new WhirlException("The function " + function + " takes " + fewest
                    + (most > fewest ? " or " + most : "") + " argument(s), not " + arguments.size());
        }
        return arguments;
    }
}
