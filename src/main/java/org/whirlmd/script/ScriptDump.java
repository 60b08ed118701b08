package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.io.FrameWriter;
import org.whirlmd.io.Moment;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Region;

/** A dump with the settings that decide which steps and atoms it gets. */
final class ScriptDump implements Observer, RunHook, AutoCloseable {
    private static final long NEVER = -1;

    final String style;
    final FrameWriter dump;

    /** For style image. */
    final @Nullable ImageStyle picture;

    OutputInterval interval;
    boolean writesFirstStep;
    long delay;
    BooleanSupplier skips = () -> false;
    Supplier<Region> region = () -> Region.EVERYWHERE;
    Runnable afterFrame = () -> {};

    private final ScriptState state;
    private final List<Threshold> thresholds = new ArrayList<>();
    private long written = NEVER;
    private long next = Long.MAX_VALUE;

    ScriptDump(
            ScriptState state, String style, FrameWriter dump, @Nullable ImageStyle picture, OutputInterval interval) {
        this.picture = picture;
        this.state = state;
        this.style = style;
        this.dump = dump;
        this.interval = interval;
    }

    /** Takes part in runs until it is closed. */
    void schedule() {
        state.runHooks.add(this);
        state.simulation.addObserver(this);
    }

    void addThreshold(Threshold threshold) {
        thresholds.add(threshold);
    }

    void clearThresholds() {
        thresholds.forEach(Threshold::release);
        thresholds.clear();
    }

    /** Starts to write the current step. */
    void write() {
        AtomSystem system = state.system();
        if (region.get().equals(Region.EVERYWHERE) && thresholds.isEmpty()) {
            dump.write(moment(), system);
            return;
        }
        IntPredicate wanted = system.within(region.get());
        for (Threshold threshold : thresholds) {
            wanted = wanted.and(threshold.test(system));
        }
        dump.write(moment(), system, wanted);
    }

    private Moment moment() {
        Simulation simulation = state.simulation;
        return new Moment(
                simulation.step(),
                simulation.time(),
                simulation.timestep(),
                measured(Analysis.THERMO_PE),
                measured(Analysis.THERMO_TEMP));
    }

    /** Only extxyz has room for it, and between runs an energy may be out of date. */
    private OptionalDouble measured(String compute) {
        return style.equals("extxyz") && state.simulation.isRunning()
                ? OptionalDouble.of(References.source(state, "c_" + compute).scalar())
                : OptionalDouble.empty();
    }

    @Override
    public void starting(RunClock run) {
        dump.prepare();
        next = run.firstStep;
    }

    @Override
    public Stage stage() {
        return Stage.WRITE;
    }

    @Override
    public long nextStep(long from) {
        return state.outputStep(next);
    }

    @Override
    public void observe(Simulation simulation) {
        long step = simulation.step();
        boolean due =
                step != state.run().firstStep || interval.isDue(simulation) || (writesFirstStep && written == NEVER);
        if (due && step != written && step >= delay && !skips.getAsBoolean()) {
            written = step;
            write();
            afterFrame.run();
        }
        next = interval.after(simulation);
    }

    @Override
    public void runEnding(Simulation simulation) {
        dump.flush();
    }

    @Override
    public void close() {
        state.runHooks.remove(this);
        state.simulation.removeObserver(this);
        clearThresholds();
        dump.close();
    }
}
