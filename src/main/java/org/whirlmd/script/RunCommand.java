package org.whirlmd.script;

import java.util.List;
import java.util.Locale;
import org.whirlmd.Observer;
import org.whirlmd.RunListener;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Placement;
import org.whirlmd.execution.RunReport;
import org.whirlmd.io.CFormat;

/** {@code run}: one run with its thermo table and summary, in the shape that readers of LAMMPS logs expect. */
final class RunCommand implements Observer, RunListener {

    private final ScriptState state;
    private final RunClock clock;
    private long nextRow;
    private int atomsBefore;

    private RunCommand(ScriptState state, long steps) {
        this.state = state;
        long first = state.simulation.step();
        this.clock = new RunClock(first, first + steps, first, first + steps);
        this.nextRow = clock.firstStep;
        this.atomsBefore = state.system().atomCount();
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
        if (steps > 0
                && state.fixes.values().stream().noneMatch(fix -> fix.style().equals("nve"))) {
            state.log.line("WARNING: No fix integrates the equations of motion, so no atom will move");
        }
        RunReport report;
        state.run = clock;
        try {
            List.copyOf(state.runHooks).forEach(hook -> hook.starting(clock));
            state.simulation.addObserver(this);
            report = state.simulation.run(steps, this);
        } finally {
            state.progress.end();
            state.simulation.removeObserver(this);
            state.run = null;
        }
        List.copyOf(state.runHooks).forEach(hook -> hook.ended(clock));
        RunSummary.write(report, state.simulation, state.log);
    }

    @Override
    public void started(Placement placement) {
        state.log.line("Back end: " + lowerCase(placement.backend()) + ", " + lowerCase(placement.precision())
                + " precision, " + placement.description() + " (" + placement.reason() + ")");
        // Several log readers find the table by this line.
        Runtime runtime = Runtime.getRuntime();
        String megabytes = CFormat.format("%.4g", (runtime.totalMemory() - runtime.freeMemory()) / 0x1p20);
        state.log.line("Per MPI rank memory allocation (min/avg/max) = "
                + String.join(" | ", megabytes, megabytes, megabytes) + " Mbytes");
        state.log.line(state.thermo.header());
        state.progress.begin(clock.lastStep - clock.firstStep);
    }

    @Override
    public void progressed(long stepsDone) {
        state.progress.update(stepsDone);
    }

    @Override
    public long nextStep(long from) {
        return nextRow;
    }

    @Override
    public void observe(Simulation simulation) {
        long step = simulation.step();
        int atoms = simulation.system().atomCount();
        if (atoms < atomsBefore && state.thermo.warnsOfLostAtoms) {
            state.log.line("WARNING: Lost atoms: original " + atomsBefore + " current " + atoms);
            atomsBefore = 0;
        }
        state.log.line(state.thermo.row());
        clock.mark(step);
        nextRow = step == clock.lastStep ? Long.MAX_VALUE : Math.min(clock.lastStep, state.thermoSchedule.after(step));
    }

    private static String lowerCase(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
