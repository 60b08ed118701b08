package org.whirlmd.script;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.whirlmd.Simulation;
import org.whirlmd.analysis.Average;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.io.ReportFile;

/** An {@code ave/} fix in force: it samples when due, and writes each result. */
final class AverageAction implements FixAction {
    private final Simulation simulation;
    private final Average average;
    private final @Nullable ReportFile file;
    private final Function<Snapshot, CharSequence> block;
    private final String footer;
    private long lastStep = -1;

    AverageAction(
            Simulation simulation,
            Average average,
            @Nullable ReportFile file,
            Function<Snapshot, CharSequence> block,
            String footer) {
        this.simulation = simulation;
        this.average = average;
        this.file = file;
        this.block = block;
        this.footer = footer;
    }

    @Override
    public Quantity values() {
        return average;
    }

    /** A run that goes on from the one before also goes on with its samples. */
    @Override
    public void starting(RunClock run) {
        if (run.firstStep != lastStep || average.nextStep() < run.firstStep) {
            average.restart(run.firstStep);
        }
    }

    @Override
    public void ended(RunClock run) {
        lastStep = simulation.step();
    }

    @Override
    public long nextStep(long from) {
        return average.nextStep();
    }

    @Override
    public void observe(Snapshot now) {
        if (average.sample(now) && file != null) {
            file.write(block.apply(now));
        }
    }

    @Override
    public void close() {
        average.release();
        if (file != null) {
            file.finish(footer);
        }
    }
}
