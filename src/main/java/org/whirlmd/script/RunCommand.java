package org.whirlmd.script;

import java.util.List;
import java.util.Locale;
import org.whirlmd.RunListener;
import org.whirlmd.execution.Placement;
import org.whirlmd.execution.RunReport;

/** {@code run}: one run with its thermo table and summary, in the shape that readers of LAMMPS logs expect. */
final class RunCommand implements RunListener {

    private final ScriptState state;
    private final RunClock clock;

    private RunCommand(ScriptState state, long steps) {
        this.state = state;
        long first = state.simulation.step();
        this.clock = new RunClock(first, first + steps, first, first + steps);
    }

    static void register(Commands commands) {
        commands.add("run", (state, arguments) -> {
            long steps = arguments.integer("number of steps");
            if (arguments.take("upto")) {
                steps -= state.simulation.step();
            }
            arguments.end();
            new RunCommand(state, steps).execute(steps);
        });
    }

    private void execute(long steps) {
        if (state.skipsRuns) {
            return;
        }
        if (steps > 0 && !FixCommands.integrates(state)) {
            state.log.line("WARNING: No fix integrates the equations of motion, so no atom will move");
        }
        ThermoOutput.of(state);
        RunReport report;
        state.run = clock;
        try {
            List.copyOf(state.runHooks).forEach(hook -> hook.starting(clock));
            report = state.simulation.run(steps, this);
        } finally {
            state.progress.end();
            state.run = null;
        }
        List.copyOf(state.runHooks).forEach(hook -> hook.ended(clock));
        RunSummary.write(report, state.simulation, state.log);
    }

    @Override
    public void started(Placement placement) {
        state.log.line("Back end: " + lowerCase(placement.backend()) + ", " + lowerCase(placement.precision())
                + " precision, " + placement.description() + " (" + placement.reason() + ")");
        state.progress.begin(clock.lastStep - clock.firstStep);
    }

    @Override
    public void progressed(long stepsDone) {
        state.progress.update(stepsDone);
    }

    private static String lowerCase(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
