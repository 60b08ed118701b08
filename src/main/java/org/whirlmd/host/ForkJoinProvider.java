package org.whirlmd.host;

import org.whirlmd.engine.HostProvider;
import org.whirlmd.engine.HostSide;
import org.whirlmd.execution.Precision;
import org.whirlmd.force.kspace.MeshLoopsDouble;
import org.whirlmd.force.kspace.MeshLoopsMixed;

/** Opens the host back end. */
public final class ForkJoinProvider implements HostProvider {
    static {
        if (!HostStepperMixed.HAS_VECTOR_API) {
            System.getLogger("org.whirlmd")
                    .log(
                            System.Logger.Level.WARNING,
                            "Whirl runs without SIMD; start Java with --add-modules jdk.incubator.vector to use it");
        }
    }

    public ForkJoinProvider() {}

    @Override
    public int vectorBits() {
        return HostStepperMixed.HAS_VECTOR_API ? LanesMixed.REAL.vectorBitSize() : 0;
    }

    @Override
    public HostSide open(Precision precision, int threads) {
        return open(precision, threads, PathRule.BY_COST);
    }

    @Override
    public MeshLoopsMixed meshLoopsMixed() {
        return HostLongRangeMixed.meshLoops();
    }

    @Override
    public MeshLoopsDouble meshLoopsDouble() {
        return HostLongRangeDouble.meshLoops();
    }

    /** Opens the back end with a given rule for its pair loops, so that tests and benchmarks can reach each. */
    public static HostSide open(Precision precision, int threads, PathRule rule) {
        return precision == Precision.MIXED
                ? new HostStepperMixed(threads, rule)
                : new HostStepperDouble(threads, rule);
    }
}
