package org.whirlmd.script;

import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;
import org.whirlmd.dynamics.PartialVector;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Origins;
import org.whirlmd.model.WhirlException;

/** The arguments of fixes that are a number or an equal-style variable. */
final class FixValues {
    private FixValues() {}

    /** A variable is looked up as each run starts. If it depends only on time, it is evaluated ahead of the steps. */
    static Value read(ScriptState state, Arguments arguments, String what) {
        String word = arguments.word(what);
        if (!word.startsWith("v_")) {
            return Value.of(Numbers.real(word));
        }
        String name = word.substring(2);
        LongToDoubleFunction ahead = step -> state.variables.valueAt(name, step);
        DoubleSupplier now = () -> {
            double value = state.variables.value(word);
            Analysis.of(state).forgetNow();
            return value;
        };
        return code -> {
            if (state.variables.kind(name) != Variables.Kind.SCALAR) {
                throw new WhirlException(
                        "The " + what + " of a fix must be a number or an equal-style variable, unlike " + word);
            }
            return (state.variables.dependsOnlyOnTime(name) ? Value.ofStep(ahead) : Value.live(word, now)).at(code);
        };
    }

    /** Three components, each {@code NULL} or what the reader takes from the arguments. */
    static PartialVector vector(Arguments arguments, Supplier<Value> reader) {
        return PartialVector.of(_ -> arguments.take("NULL") ? Optional.empty() : Optional.of(reader.get()));
    }

    /** Three components, each {@code NULL} or a number. */
    static PartialVector numbers(Arguments arguments, String what) {
        return vector(arguments, () -> Value.of(arguments.real(what)));
    }

    /** Notes where the atoms of a fix are now, once all its arguments are read. */
    static Origins origins(Definition fix) {
        fix.arguments().end();
        AtomSystem system = fix.state().system();
        return Origins.positions(system, system.requireStatic(fix.group(), "The fix " + fix.style()));
    }
}
