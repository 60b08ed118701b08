package org.whirlmd.analysis;

import org.whirlmd.model.WhirlException;

/** An average whose results each come from their own block of samples. */
public abstract class BlockAverage implements Average {
    final Sampling sampling;
    private long nextStep = Long.MAX_VALUE;
    private int taken;

    BlockAverage(Sampling sampling) {
        if (sampling.span() >= sampling.frequency()) {
            throw new WhirlException("Nrepeat times Nevery must not exceed Nfreq, but " + sampling.repeat() + " x "
                    + sampling.every() + " exceeds " + sampling.frequency());
        }
        this.sampling = sampling;
    }

    /** Adds a sample to the block, or starts a block with it. */
    abstract void add(Snapshot now, boolean first);

    /** Turns the block into the result. */
    abstract void finish(Snapshot now);

    @Override
    public final void restart(long step) {
        long frequency = sampling.frequency();
        long result = Math.ceilDiv(Math.max(step + sampling.span(), sampling.start()), frequency) * frequency;
        // As in LAMMPS, a lone sample is also taken at once if the start is at most one interval away.
        boolean atOnce = sampling.repeat() == 1 && result == step + frequency;
        nextStep = atOnce ? step : result - sampling.span();
        taken = 0;
    }

    @Override
    public final long nextStep() {
        return nextStep;
    }

    @Override
    public final boolean sample(Snapshot now) {
        add(now, taken == 0);
        taken = (taken + 1) % sampling.repeat();
        nextStep = now.step() + (taken == 0 ? sampling.frequency() - sampling.span() : sampling.every());
        if (taken == 0) {
            finish(now);
        }
        return taken == 0;
    }

    @Override
    public final long interval() {
        return sampling.frequency();
    }
}
