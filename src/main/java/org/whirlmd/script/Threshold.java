package org.whirlmd.script;

import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.io.DumpColumn;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.AtomValues;

/** One {@code dump_modify thresh}: compares a value of each atom with a number, or with that in the last frame. */
final class Threshold {
    private final DumpColumn column;
    private final Comparison comparison;
    private final boolean againstLast;
    private final double bound;
    private @Nullable AtomValues last;

    Threshold(ScriptState state, Arguments arguments) {
        column = DumpCommands.column(state, arguments.word("attribute"));
        comparison = Comparison.read(arguments);
        againstLast = arguments.take("LAST");
        bound = againstLast ? 0 : arguments.real("threshold");
    }

    /** Called once for each frame. The first frame is its own predecessor. */
    IntPredicate test(AtomSystem system) {
        IntToDoubleFunction values = column.values().apply(system);
        if (!againstLast) {
            return atom -> comparison.holds(values.applyAsDouble(atom), bound);
        }
        IntStream atoms = system.atoms().indices();
        double[] now = system.ranks().agree(() -> atoms.mapToDouble(values).toArray());
        double[] before = last == null ? now : last.values().clone();
        last = last == null ? system.atoms().attach(1) : last;
        System.arraycopy(now, 0, last.values(), 0, now.length);
        return atom -> comparison.holds(now[atom], before[atom]);
    }

    void release() {
        if (last != null) {
            last.close();
        }
    }
}
