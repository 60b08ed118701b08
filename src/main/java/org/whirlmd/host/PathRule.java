package org.whirlmd.host;

/** When the host computes pair forces with SIMD cluster kernels, and not with the per-atom kernel bodies. */
public enum PathRule {
    /** When the job is long and dense enough to repay the time that the JIT compiler needs for vector code. */
    BY_COST,
    /** Whenever the potential and the processor allow, and on several processes also the box. */
    CLUSTERS,
    /** Never. */
    ROWS
}
