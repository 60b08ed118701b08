package org.whirlmd.execution;

/**
 * What a finished run cost.
 *
 * @param loopSeconds wall time of the steps and of the output between them, without set-up and kernel compilation
 * @param compileSeconds wall time spent compiling device kernels
 * @param rebuilds how often the neighbour lists were rebuilt during the steps
 */
public record RunReport(
        Placement placement, long steps, int atoms, double loopSeconds, double compileSeconds, long rebuilds) {}
