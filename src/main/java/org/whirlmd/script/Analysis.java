package org.whirlmd.script;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.whirlmd.Snapshots;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;

/** A script's computes, and the snapshot that they share within a step. */
final class Analysis implements RunHook {
    /** A compute in force. */
    record Compute(String style, Group group, Quantity quantity) {}

    final Map<String, Compute> computes = new LinkedHashMap<>();
    private final ScriptState state;
    private @Nullable Snapshot snapshot;

    private Analysis(ScriptState state) {
        this.state = state;
        state.runHooks.add(this);
    }

    static Analysis of(ScriptState state) {
        return state.part(Analysis.class, Analysis::new);
    }

    /** Between runs any command may change the atoms, so nothing is remembered then. */
    Snapshot now() {
        if (snapshot == null
                || !state.simulation.isRunning()
                || !snapshot.isRunning()
                || snapshot.step() != state.simulation.step()) {
            snapshot = Snapshots.of(state.simulation);
        }
        return snapshot;
    }

    @Override
    public void starting(RunClock run) {
        snapshot = null;
    }

    /** Whether a compute is defined on this group. */
    boolean uses(Group group) {
        return computes.values().stream().anyMatch(compute -> compute.group().equals(group));
    }

    boolean has(String name) {
        return (name.startsWith("c_") ? computes : state.fixes).containsKey(name.substring(2));
    }

    Source source(String name) {
        String id = name.substring(2);
        return switch (name.charAt(0)) {
            case 'c' ->
                new Source(name, ScriptState.find(computes, "compute", id).quantity(), true, this::now);
            case 'v' -> new Source(name, new VariableQuantity(state.variables, id), false, this::now);
            default -> throw new WhirlException("The fix '" + id + "' has no values");
        };
    }
}
