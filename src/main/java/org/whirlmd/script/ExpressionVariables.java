package org.whirlmd.script;

import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.whirlmd.force.ExpressionPairs;
import org.whirlmd.force.Hybrid;
import org.whirlmd.force.bonded.ExpressionTerms;
import org.whirlmd.force.bonded.HybridTerms;
import org.whirlmd.model.WhirlException;

/** Lets the expressions of {@code lepton} styles read a script's variables. */
final class ExpressionVariables {
    private ExpressionVariables() {}

    /** Must precede any use of the potentials, which may have come from a file. */
    static void attach(ScriptState state) {
        ToDoubleFunction<String> values = name -> {
            double value = state.variables.value("v_" + name);
            if (!state.variables.isConstant(name)) {
                throw new WhirlException(
                        "The variable '" + name
                                + "' may change during a run, but a lepton expression is tabulated as a run starts: use several runs, and define the variable as a number before each");
            }
            return value;
        };
        state.simulation.pairPotential().stream()
                .flatMap(potential ->
                        potential instanceof Hybrid hybrid ? hybrid.parts().stream() : Stream.of(potential))
                .forEach(part -> {
                    if (part instanceof ExpressionPairs pairs) {
                        pairs.setVariables(values);
                    }
                });
        BondedCommands.potentials(state)
                .flatMap(potential ->
                        potential instanceof HybridTerms hybrid ? hybrid.parts().stream() : Stream.of(potential))
                .forEach(part -> {
                    if (part instanceof ExpressionTerms terms) {
                        terms.setVariables(values);
                    }
                });
    }
}
