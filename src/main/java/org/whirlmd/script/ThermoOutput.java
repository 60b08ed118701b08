package org.whirlmd.script;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.io.CFormat;
import org.whirlmd.world.World;

/** The thermo rows of each run: at its first and last step, and as scheduled between. */
final class ThermoOutput implements RunHook, Observer, AutoCloseable {
    ThermoTable table;
    OutputInterval schedule = OutputInterval.NEVER;
    private final ScriptState state;
    private long nextRow = Long.MAX_VALUE;
    private int atomsBefore;

    private ThermoOutput(ScriptState state) {
        this.state = state;
        this.table = ThermoTable.one(state);
        state.runHooks.add(this);
        state.simulation.addObserver(this);
        Analysis.of(state);
    }

    static ThermoOutput of(ScriptState state) {
        return state.part(ThermoOutput.class, ThermoOutput::new);
    }

    @Override
    public void starting(RunClock run) {
        nextRow = run.firstStep;
        atomsBefore = state.system().atomCount();
    }

    @Override
    public Stage stage() {
        return Stage.WRITE;
    }

    @Override
    public long nextStep(long from) {
        return state.outputStep(nextRow);
    }

    @Override
    public void observe(Simulation simulation) {
        RunClock clock = state.run();
        long step = simulation.step();
        int atoms = simulation.system().atomCount();
        if (atoms < atomsBefore && table.warnsOfLostAtoms) {
            state.log.line("WARNING: Lost atoms: original " + atomsBefore + " current " + atoms);
            atomsBefore = 0;
        }
        double[] values = table.measure();
        state.session.journal.ifPresent(
                journal -> journal.noteRow(simulation, clock.minimizes(), table.headings(), values));
        List<String> row = table.row(values);
        if (step == clock.firstStep) {
            state.log.line(memoryLine());
            table.header().forEach(state.log::line);
        }
        row.forEach(state.log::line);
        clock.mark(step);
        nextRow = step == clock.lastStep ? Long.MAX_VALUE : Math.min(clock.lastStep, schedule.after(simulation));
    }

    @Override
    public void runEnding(Simulation simulation) {
        if (state.run != null) {
            table.footer().forEach(state.log::line);
        }
    }

    @Override
    public void close() {
        state.simulation.removeObserver(this);
    }

    /** Several log readers find the table by this line. */
    private static String memoryLine() {
        Runtime runtime = Runtime.getRuntime();
        long used = runtime.totalMemory() - runtime.freeMemory();
        return LongStream.of(World.least(used), World.sum(used) / World.size(), -World.least(-used))
                .mapToObj(bytes -> CFormat.format("%.4g", bytes / 0x1p20))
                .collect(Collectors.joining(" | ", "Per MPI rank memory allocation (min/avg/max) = ", " Mbytes"));
    }
}
