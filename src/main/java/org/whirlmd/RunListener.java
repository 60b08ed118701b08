package org.whirlmd;

import org.whirlmd.execution.Placement;

/** Follows the course of one run. */
@FunctionalInterface
public interface RunListener {
    /** Called once the forces of the first step are known, before any observer. */
    default void started(Placement placement) {}

    /** Called often, with the steps done so far in this run. It must return quickly. It may {@link Simulation#stop()} the run, which then ends within a step. */
    void progressed(long stepsDone);
}
