package org.whirlmd.script;

import java.util.List;
import java.util.stream.Stream;
import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.dynamics.program.Fix;

/** Gives a script's fixes their turns, in the order of their definition. */
final class FixTurns implements RunHook, Observer, AutoCloseable {
    private final ScriptState state;
    /** What the simulation has of the script's fixes. A program may have added others. */
    private List<Fix> handedOver = List.of();

    FixTurns(ScriptState state) {
        this.state = state;
        state.runHooks.add(this);
        state.simulation.addObserver(this);
    }

    @Override
    public void starting(RunClock run) {
        actions().forEach(action -> action.starting(run));
        handOver(actions().flatMap(action -> action.dynamics().stream()).toList());
    }

    @Override
    public long nextStep(long from) {
        return watchers().mapToLong(action -> action.nextStep(from)).min().orElse(Long.MAX_VALUE);
    }

    @Override
    public void observe(Simulation simulation) {
        Snapshot now = Analysis.of(state).now();
        watchers().filter(action -> action.nextStep(now.step()) <= now.step()).forEach(action -> action.observe(now));
    }

    @Override
    public void ended(RunClock run) {
        handOver(List.of());
        actions().forEach(action -> action.ended(run));
    }

    @Override
    public void close() {
        state.simulation.removeObserver(this);
        actions().forEach(FixAction::close);
    }

    private void handOver(List<Fix> fixes) {
        handedOver.forEach(state.simulation::removeFix);
        handedOver = fixes;
        fixes.forEach(state.simulation::addFix);
    }

    private Stream<FixAction> watchers() {
        return actions().filter(action -> !state.isMinimizing() || action.observesMinimization());
    }

    private Stream<FixAction> actions() {
        return state.fixes.values().stream().map(FixCommands.Fix::action);
    }
}
