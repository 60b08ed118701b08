package org.whirlmd.script;

import org.whirlmd.world.World;

/** How far the current run is, in steps and wall time. */
final class RunClock {
    final long firstStep;
    final long lastStep;
    /** The steps over which ramps go: those of {@code run start} and {@code stop}, or else the first and the last. */
    final long startStep;

    final long stopStep;
    private boolean minimizes;
    private long startNanos;
    private long markStep;
    private double markSeconds;

    RunClock(long firstStep, long lastStep, long startStep, long stopStep) {
        this.firstStep = firstStep;
        this.lastStep = lastStep;
        this.startStep = startStep;
        this.stopStep = stopStep;
        this.markStep = firstStep;
    }

    static RunClock ofMinimization(long firstStep, long maxIterations) {
        RunClock clock = new RunClock(firstStep, firstStep + maxIterations, firstStep, firstStep + maxIterations);
        clock.minimizes = true;
        return clock;
    }

    boolean minimizes() {
        return minimizes;
    }

    /** Notes a row of thermo output. The first starts the clock, and rates refer to the latest. */
    void mark(long step) {
        if (step == firstStep) {
            startNanos = World.nanoTime();
        }
        markSeconds = seconds(step);
        markStep = step;
    }

    double seconds(long step) {
        return step == firstStep ? 0 : (World.nanoTime() - startNanos) * 1e-9;
    }

    double stepsPerSecond(long step) {
        return step == markStep ? 0 : (step - markStep) / (seconds(step) - markSeconds);
    }

    double secondsLeft(long step) {
        return step == firstStep ? 0 : seconds(step) * (lastStep - step) / (step - firstStep);
    }

    double fraction(long step) {
        return step == startStep ? 0 : (double) (step - startStep) / (stopStep - startStep);
    }
}
