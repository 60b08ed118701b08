package org.whirlmd;

import org.whirlmd.dynamics.minimize.Height;
import org.whirlmd.dynamics.minimize.Stop;
import org.whirlmd.execution.RunReport;

/**
 * How a minimisation went.
 *
 * @param previousEnergy the energy before the last iteration, or the first energy if there was none
 * @param alpha the last multiple of its direction that the last line search considered; 0 for FIRE
 * @param evaluations of the forces, without those at the start
 * @param run where it ran and what it cost; each iteration counts as a step
 */
public record MinimizationReport(
        Stop stop, Height first, double previousEnergy, Height last, double alpha, long evaluations, RunReport run) {
    public long iterations() {
        return run.steps();
    }
}
