package org.whirlmd.script;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.whirlmd.io.Restart.Owner;

/** The states of fixes in a restart file. Each waits, until the next run, for a fix with its ID and style. */
final class FixStates implements RunHook {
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

    @Override
    public void starting(RunClock run) {
        waiting.keySet()
                .forEach(owner -> state.log.line("WARNING: The restart file holds the state of a fix '" + owner.id()
                        + "' of style " + owner.style() + ", but there is no such fix"));
        waiting.clear();
    }
}
