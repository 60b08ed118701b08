package org.whirlmd.engine;

import org.whirlmd.execution.Precision;
import org.whirlmd.force.kspace.MeshLoopsDouble;
import org.whirlmd.force.kspace.MeshLoopsMixed;

/** The service through which the engine finds the host back end. */
public interface HostProvider {
    HostSide open(Precision precision, int threads);

    /** The width of the SIMD vectors that it uses, or 0 for none. */
    default int vectorBits() {
        return 0;
    }

    /** Its fastest loops for a mesh that a device leaves to the host. */
    default MeshLoopsMixed meshLoopsMixed() {
        return new MeshLoopsMixed();
    }

    default MeshLoopsDouble meshLoopsDouble() {
        return new MeshLoopsDouble();
    }
}
