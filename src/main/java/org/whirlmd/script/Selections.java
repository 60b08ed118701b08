package org.whirlmd.script;

import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import org.whirlmd.model.WhirlException;

/** Arguments that commands on atoms share. The functions returned take an atom's index, and any thread may call them. */
final class Selections {
    private Selections() {}

    /** A number, or a {@code v_name} whose value is now the same for all atoms or its own for each. */
    static IntToDoubleFunction values(ScriptState state, String word) {
        if (isPerAtom(state, word)) {
            double[] values = state.variables.perAtom(word.substring(2));
            return atom -> values[atom];
        }
        double value = state.variables.value(word);
        return _ -> value;
    }

    static boolean isPerAtom(ScriptState state, String word) {
        return word.startsWith("v_") && state.variables.kind(word.substring(2)) == Variables.Kind.PER_ATOM;
    }

    /** The atoms for which an atom-style variable is not zero now. */
    static IntPredicate nonzero(ScriptState state, String variable) {
        double[] values = state.variables.perAtom(variable);
        return atom -> values[atom] != 0;
    }

    static double fraction(Arguments arguments) {
        double fraction = arguments.real("fraction");
        if (fraction < 0 || fraction > 1) {
            throw new WhirlException("The fraction must be from 0 to 1, not " + fraction);
        }
        return fraction;
    }
}
