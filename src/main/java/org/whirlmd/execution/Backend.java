package org.whirlmd.execution;

/** Where the time steps run. */
public enum Backend {
    /** A real GPU when the job is big enough to repay compiling its kernels, and the host otherwise. */
    AUTO,
    /** The host's cores. */
    HOST,
    /** A TornadoVM device; an error if there is none. */
    DEVICE,
    /** The host and a device at once, each with its share of the atoms. */
    HYBRID
}
