package org.whirlmd.analysis;

/** A quantity that is gathered from samples at chosen steps. Its values are those of the latest result, and zeros before the first. */
public interface Average extends Quantity {
    /** Starts sampling at or after a step. It is needed at first, and whenever steps are renumbered or passed over. */
    void restart(long step);

    /** The step of the next sample. */
    long nextStep();

    /** Takes the sample that is due now. Returns whether that completes a result. */
    boolean sample(Snapshot now);
}
