package org.whirlmd.script;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.io.BackgroundWriter;
import org.whirlmd.io.FileNames;

/** The restart files that runs write, except at their first step: a series, two files by turns, or both. */
final class RestartOutput implements Observer, RunHook, AutoCloseable {
    private static final class Plan {
        final OutputInterval interval;
        final List<String> names;
        int turn;
        long next = Long.MAX_VALUE;

        Plan(OutputInterval interval, List<String> names) {
            this.interval = interval;
            this.names = names;
        }
    }

    private final ScriptState state;
    private final Map<Integer, Plan> byNumberOfNames = new TreeMap<>();
    private final BackgroundWriter writer = new BackgroundWriter();

    RestartOutput(ScriptState state) {
        this.state = state;
        state.runHooks.add(this);
        state.simulation.addObserver(this);
    }

    /** Replaces the plan that has as many names. */
    void schedule(OutputInterval interval, List<String> names) {
        byNumberOfNames.put(names.size(), new Plan(interval, names));
    }

    void stop() {
        byNumberOfNames.clear();
    }

    @Override
    public void starting(RunClock run) {
        for (Plan plan : byNumberOfNames.values()) {
            plan.names.forEach(FileNames::requireFolder);
            plan.next = run.firstStep;
        }
    }

    @Override
    public Stage stage() {
        return Stage.WRITE;
    }

    @Override
    public long nextStep(long from) {
        return byNumberOfNames.values().stream()
                .mapToLong(plan -> state.outputStep(plan.next))
                .min()
                .orElse(Long.MAX_VALUE);
    }

    @Override
    public void observe(Simulation simulation) {
        long step = simulation.step();
        for (Plan plan : byNumberOfNames.values()) {
            if (state.outputStep(plan.next) == step) {
                if (step != state.run().firstStep) {
                    write(FileNames.atStep(plan.names.get(plan.turn), step, 0));
                    plan.turn = (plan.turn + 1) % plan.names.size();
                }
                plan.next = plan.interval.after(simulation);
            }
        }
    }

    private void write(Path file) {
        // Waiting first keeps only one copy of the atoms in memory.
        writer.await();
        RestartCommands.capture(state).write(file, writer);
    }

    @Override
    public void runEnding(Simulation simulation) {
        writer.await();
    }

    @Override
    public void close() {
        state.simulation.removeObserver(this);
        writer.await();
    }
}
