package org.whirlmd.script;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** The keywords {@code var} and {@code set} of {@code create_atoms}: a formula that decides where atoms may go. */
final class SiteTest {
    private final Variables variables;
    private final Map<Integer, String> coordinates = new TreeMap<>();
    private String formula = "";

    SiteTest(ScriptState state) {
        variables = state.variables;
    }

    void read(String keyword, Arguments arguments) {
        if (keyword.equals("var")) {
            formula = "v_" + arguments.word("variable");
        } else {
            coordinates.put(arguments.axis("axis"), arguments.word("internal variable"));
        }
    }

    Optional<Predicate<Vec3>> predicate() {
        if (formula.isEmpty() != coordinates.isEmpty()) {
            throw new WhirlException("The keywords var and set of create_atoms need each other");
        }
        return formula.isEmpty() ? Optional.empty() : Optional.of(this::passes);
    }

    private boolean passes(Vec3 point) {
        coordinates.forEach((axis, name) -> variables.setInternal(name, point.get(axis)));
        return variables.value(formula) != 0;
    }
}
