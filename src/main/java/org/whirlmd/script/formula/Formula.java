package org.whirlmd.script.formula;

import java.util.List;
import org.whirlmd.model.WhirlException;

/** A parsed formula. */
public sealed interface Formula {
    /** How deep parentheses, calls and signs may nest, and how long a chain of variables may be. */
    int MAX_DEPTH = 200;

    static Formula parse(String text) {
        return new FormulaParser(text).parse();
    }

    double evaluate(Scope scope);

    /** A number. */
    record Constant(double value) implements Formula {
        @Override
        public double evaluate(Scope scope) {
            return value;
        }
    }

    /** {@code v_name}. */
    record Variable(String name) implements Formula {
        @Override
        public double evaluate(Scope scope) {
            return scope.variable(name);
        }
    }

    /** A thermo keyword. */
    record Keyword(String name) implements Formula {
        @Override
        public double evaluate(Scope scope) {
            return scope.keyword(name);
        }
    }

    /** Operators applied from left to right. A list, so that a long sum does not make a deep tree. */
    record Chain(Formula first, List<Operator> operators, List<Formula> operands) implements Formula {
        @Override
        public double evaluate(Scope scope) {
            double value = first.evaluate(scope);
            for (int index = 0; index < operators.size(); index++) {
                value = operators.get(index).apply(value, operands.get(index).evaluate(scope));
            }
            return value;
        }
    }

    /** A function, or a unary operator. */
    record Call(MathFunction function, List<Formula> arguments) implements Formula {
        @Override
        public double evaluate(Scope scope) {
            double[] values = new double[arguments.size()];
            for (int index = 0; index < values.length; index++) {
                values[index] = arguments.get(index).evaluate(scope);
            }
            double result = function.apply(values, scope);
            if (!Double.isFinite(result)) {
                throw new WhirlException(
                        "A formula calls " + function.describe(values) + ", which has no finite value");
            }
            return result;
        }
    }
}
