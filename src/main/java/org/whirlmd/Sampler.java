package org.whirlmd;

import org.whirlmd.analysis.Average;

/** Serves {@link Observer#sampling}. */
final class Sampler implements Observer {
    private final Average average;

    /** The step at which the average last began or took a sample. */
    private long reached = Long.MAX_VALUE;

    Sampler(Average average) {
        this.average = average;
    }

    @Override
    public long nextStep(long from) {
        // At first, and whenever the steps have been renumbered.
        if (from < reached || from > average.nextStep()) {
            average.restart(from);
            reached = from;
        }
        return average.nextStep();
    }

    @Override
    public void observe(Simulation simulation) {
        reached = simulation.step();
        average.sample(Snapshots.of(simulation));
    }
}
