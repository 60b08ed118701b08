package org.whirlmd.script.formula;

import org.whirlmd.model.WhirlException;

/** The binary operators. All group from the left, even the power. A symbol comes before any that it starts with. */
public enum Operator {
    OR("||", 1),
    XOR("|^", 1),
    AND("&&", 2),
    EQUAL("==", 3),
    UNEQUAL("!=", 3),
    AT_MOST("<=", 4),
    AT_LEAST(">=", 4),
    LESS("<", 4),
    GREATER(">", 4),
    PLUS("+", 5),
    MINUS("-", 5),
    TIMES("*", 6),
    DIVIDE("/", 6),
    MODULO("%", 6),
    POWER("^", 7);

    final String symbol;
    final int precedence;

    Operator(String symbol, int precedence) {
        this.symbol = symbol;
        this.precedence = precedence;
    }

    /** Whether the right operand makes no difference. */
    boolean isSettledBy(double left) {
        return this == (left == 0 ? AND : OR);
    }

    double apply(double left, double right) {
        double result = switch (this) {
            case OR -> truth(left != 0 || right != 0);
            case XOR -> truth((left != 0) != (right != 0));
            case AND -> truth(left != 0 && right != 0);
            case EQUAL -> truth(left == right);
            case UNEQUAL -> truth(left != right);
            case AT_MOST -> truth(left <= right);
            case AT_LEAST -> truth(left >= right);
            case LESS -> truth(left < right);
            case GREATER -> truth(left > right);
            case PLUS -> left + right;
            case MINUS -> left - right;
            case TIMES -> left * right;
            case DIVIDE -> right == 0 ? Double.NaN : left / right;
            case MODULO -> left % right;
            case POWER -> right == 2 ? left * left : left == 0 && right < 0 ? Double.NaN : Math.pow(left, right);
        };
        // An overflow may still lead to a finite result, as in 1/(1+exp(1000)).
        if (Double.isNaN(result)) {
            throw new WhirlException(
                    "A formula computes " + left + " " + symbol + " " + right + ", which has no finite value");
        }
        return result;
    }

    static double truth(boolean value) {
        return value ? 1 : 0;
    }
}
