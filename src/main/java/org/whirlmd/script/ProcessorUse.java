package org.whirlmd.script;

import java.time.Duration;
import org.whirlmd.world.World;

/** How busy the process has kept the processors, for the thermo keyword {@code cpuuse}. */
final class ProcessorUse {
    private long markStep = -1;
    private long wallNanos;
    private long busyNanos;
    private double percent;

    /** In percent of one core, since the last step of this run at which it was asked for. */
    double percent(RunClock run, long step) {
        if (step != markStep || step == run.firstStep) {
            long wall = World.nanoTime();
            long busy = World.integer(() -> ProcessHandle.current()
                    .info()
                    .totalCpuDuration()
                    .orElse(Duration.ZERO)
                    .toNanos());
            percent = step == run.firstStep || markStep < run.firstStep
                    ? 0
                    : 100.0 * (busy - busyNanos) / (wall - wallNanos);
            markStep = step;
            wallNanos = wall;
            busyNanos = busy;
        }
        return percent;
    }
}
