package org.whirlmd.script;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.whirlmd.io.Restart.Owner;

/** The states of fixes and computes in a restart file. Each waits, until the next run, for one with its ID and style. */
final class FixStates implements RunHook {
    /** Sets the style of a compute apart from that of a fix. */
    private static final String COMPUTE = "compute ";

    private final Map<Owner, Map<String, double[]>> waiting = new LinkedHashMap<>();
    private final ScriptState state;

    private FixStates(ScriptState state) {
        this.state = state;
        state.runHooks.add(this);
    }

    static FixStates of(ScriptState state) {
        return state.part(FixStates.class, FixStates::new);
    }

    /** What a restart file is to hold now. States that still wait pass on to it. */
    static Map<Owner, Map<String, double[]>> collect(ScriptState state) {
        Map<Owner, Map<String, double[]>> states = new HashMap<>(of(state).waiting);
        state.fixes.forEach(
                (id, fix) -> states.put(new Owner(id, fix.style()), fix.action().save()));
        Analysis analysis = Analysis.of(state);
        analysis.computes.forEach((id, compute) -> states.put(
                new Owner(id, COMPUTE + compute.style()), compute.quantity().save(analysis.now())));
        return states;
    }

    void offer(Map<Owner, Map<String, double[]>> stored) {
        waiting.putAll(stored);
    }

    /** Hands a new fix its state, if one waits for it. */
    void restore(String id, FixCommands.Fix fix) {
        Map<String, double[]> stored = waiting.remove(new Owner(id, fix.style()));
        if (stored != null) {
            fix.action().restore(stored);
            state.log.line("The fix '" + id + "' goes on from its state in the restart file");
        }
    }

    /** The same for a new compute. */
    void restore(String id, Analysis.Compute compute) {
        Map<String, double[]> stored = waiting.remove(new Owner(id, COMPUTE + compute.style()));
        if (stored != null) {
            compute.quantity().restore(Analysis.of(state).now(), stored);
            state.log.line("The compute '" + id + "' goes on from its state in the restart file");
        }
    }

    /** Leaving out a compute does not change the course of a run, so it gets no warning. */
    @Override
    public void starting(RunClock run) {
        waiting.keySet().stream()
                .filter(owner -> !owner.style().startsWith(COMPUTE))
                .forEach(owner -> state.log.line("WARNING: The restart file holds the state of a fix '" + owner.id()
                        + "' of style " + owner.style() + ", but there is no such fix"));
        waiting.clear();
    }
}
