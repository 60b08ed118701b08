package org.whirlmd.force;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.analysis.differentiation.DerivativeStructure;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * An energy in the syntax of Lepton, which LAMMPS and OpenMM use: {@code 4*eps*(s^12 - s^6); s=sigma/r; eps=1; sigma=v_size}.
 * A definition may use those after it. Names that begin with {@code v_} get their values from outside.
 */
public final class Expression {
    /** Brackets, calls, signs and powers may nest this deep. */
    public static final int MOST_DEPTH = 100;
    /** An expression may have this many characters, not counting blanks. */
    public static final int MOST_LENGTH = 10_000;

    /** The values of {@code v_} names where nobody has given any. */
    public static final ToDoubleFunction<String> NO_VARIABLES = name -> {
        throw new WhirlException("An expression uses v_" + name + ", but it has been given no variables");
    };

    /** One operation of a straight-line program, so that a definition costs the same however often it is used. */
    sealed interface Step {}

    record Argument() implements Step {}

    record Constant(double value) implements Step {}

    record Variable(String name) implements Step {}

    /** The operands are the indices of earlier steps. */
    record Call(Operation operation, List<Integer> operands) implements Step {}

    private final String text;
    private final List<Step> steps;
    private final int result;

    Expression(String text, List<Step> steps, int result) {
        this.text = text;
        this.steps = List.copyOf(steps);
        this.result = result;
    }

    /** Reads an energy of the distance {@code r} between a pair of atoms, which may call {@code zbl}. */
    public static Expression ofPair(String text) {
        return new ExpressionParser(text, "r", true).parse();
    }

    /** Reads an energy of the argument with this name. */
    public static Expression of(String text, String argument) {
        return new ExpressionParser(text, argument, false).parse();
    }

    /** Without blanks or quotes, and so one word. */
    public String text() {
        return text;
    }

    /** The present values of its {@code v_} names, which are looked up without that prefix. */
    public Map<String, Double> values(ToDoubleFunction<String> variables) {
        Map<String, Double> values = new HashMap<>();
        for (Step step : steps) {
            if (step instanceof Variable(String name)) {
                values.computeIfAbsent(name, variables::applyAsDouble);
            }
        }
        return values;
    }

    /**
     * The energy at these {@link #values}.
     *
     * @param units matter only to {@code zbl}
     */
    public Formula formula(Map<String, Double> values, Units units) {
        return argument -> {
            DerivativeStructure[] results = new DerivativeStructure[steps.size()];
            for (int at = 0; at < results.length; at++) {
                results[at] = switch (steps.get(at)) {
                    case Argument _ -> argument;
                    case Constant(double value) -> argument.createConstant(value);
                    case Variable(String name) -> argument.createConstant(Objects.requireNonNull(values.get(name)));
                    case Call(Operation operation, List<Integer> operands) ->
                        operation.apply(
                                operands.stream()
                                        .map(operand -> results[operand])
                                        .toList(),
                                units);
                };
            }
            return results[result];
        };
    }
}
