package org.whirlmd.execution;

import java.util.List;
import java.util.Map;

/**
 * What a finished run cost.
 *
 * @param loopSeconds wall time of the steps and of the output between them, without set-up and kernel compilation
 * @param compileSeconds wall time spent compiling device kernels
 * @param rebuilds how often the neighbour lists were rebuilt during the steps
 * @param phaseSeconds the phases that took any of the loop's time, in their declared order
 * @param meanSplit the device's share of the atoms, averaged over the steps
 * @param hostBytes the peak size of the host back end's arrays
 * @param deviceBytes the peak size of the buffers on the device
 * @param traffic what this process sent, for each kind of message that it sent at all, in their declared order
 * @param liveValues the names of the values for which the run paused at every step
 */
public record RunReport(
        Placement placement,
        long steps,
        int atoms,
        double loopSeconds,
        double compileSeconds,
        long rebuilds,
        Map<Phase, Double> phaseSeconds,
        double meanSplit,
        long hostBytes,
        long deviceBytes,
        Map<Traffic.Kind, Traffic> traffic,
        List<String> liveValues) {
    /** Host and device memory together, for each atom. */
    public double bytesPerAtom() {
        return (double) (hostBytes + deviceBytes) / Math.max(1, atoms);
    }
}
