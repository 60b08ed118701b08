package org.whirlmd.script;

import java.util.List;

/** The operators with which {@code group} and {@code dump_modify thresh} pick atoms. */
enum Comparison {
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST,
    EQUAL,
    UNEQUAL,
    /** Exactly one side is zero. */
    EITHER;

    /** In the order of the constants. */
    static final List<String> SYMBOLS = List.of("<", "<=", ">", ">=", "==", "!=", "|^");

    @SuppressWarnings("EnumOrdinal") // The symbols are listed beside the constants.
    static Comparison read(Arguments arguments) {
        return values()[SYMBOLS.indexOf(arguments.choice("operator", SYMBOLS.toArray(String[]::new)))];
    }

    boolean holds(double left, double right) {
        return switch (this) {
            case LESS -> left < right;
            case AT_MOST -> left <= right;
            case GREATER -> left > right;
            case AT_LEAST -> left >= right;
            case EQUAL -> left == right;
            case UNEQUAL -> left != right;
            case EITHER -> (left == 0) != (right == 0);
        };
    }
}
