package org.whirlmd.engine;

import org.whirlmd.execution.Precision;

/** The service through which the engine finds the host back end. */
public interface HostProvider {
    HostSide open(Precision precision, int threads);
}
