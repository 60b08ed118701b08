package org.whirlmd.engine;

import org.whirlmd.execution.Precision;

/** The service through which the engine finds the host back end. */
public interface HostProvider {
    HostSide open(Precision precision, int threads);

    /** The width of the SIMD vectors that it uses, or 0 for none. */
    default int vectorBits() {
        return 0;
    }
}
