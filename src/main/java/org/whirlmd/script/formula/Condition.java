package org.whirlmd.script.formula;

import java.util.regex.Pattern;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.WhirlException;

/** The Boolean expression of an {@code if}: comparisons of numbers or words, joined by logical operators. */
public final class Condition {
    private static final Pattern NUMBER = Pattern.compile("-?[\\d.]+([eE][-+]?\\d+)?");
    private static final Pattern WORD = Pattern.compile("[A-Za-z][\\w/]*");
    /** Conditions have no arithmetic. */
    private static final int TIGHTEST = Operator.LESS.precedence;

    private sealed interface Operand {}

    private record Numeric(double value) implements Operand {}

    private record Word(String text) implements Operand {}

    private final Cursor cursor;

    private Condition(String text) {
        cursor = new Cursor(text, "condition");
    }

    /** The text must have had its {@code $} references replaced. */
    public static boolean holds(String text) {
        Condition condition = new Condition(text);
        Operand result = condition.chain(0);
        condition.cursor.requireEnd("a comparison or a logical operator");
        return number(result) != 0;
    }

    private Operand chain(int looser) {
        Operand left = operand();
        for (Operator operator = cursor.takeOperator(looser, TIGHTEST);
                operator != null;
                operator = cursor.takeOperator(looser, TIGHTEST)) {
            Operand right = chain(operator.precedence);
            boolean comparesWords = left instanceof Word
                    && right instanceof Word
                    && (operator == Operator.EQUAL || operator == Operator.UNEQUAL);
            left = new Numeric(
                    comparesWords
                            ? Operator.truth(left.equals(right) == (operator == Operator.EQUAL))
                            : operator.apply(number(left), number(right)));
        }
        return left;
    }

    private Operand operand() {
        cursor.descend();
        Operand operand;
        if (cursor.take("!")) {
            operand = new Numeric(Operator.truth(number(operand()) == 0));
        } else if (cursor.take("(")) {
            operand = chain(0);
            cursor.require(")");
        } else if (cursor.sees(NUMBER)) {
            operand = new Numeric(Numbers.real(cursor.take(NUMBER)));
        } else if (cursor.sees(WORD)) {
            operand = new Word(cursor.take(WORD));
        } else {
            throw cursor.expected("a number or a word");
        }
        cursor.ascend();
        return operand;
    }

    private static double number(Operand operand) {
        return switch (operand) {
            case Numeric(double value) -> value;
            case Word(String text) ->
                throw new WhirlException(
                        "A condition can only compare the word '" + text + "' with another word, by == or !=");
        };
    }
}
