package org.whirlmd.host;

import org.whirlmd.engine.HostProvider;
import org.whirlmd.engine.HostSide;
import org.whirlmd.execution.Precision;

/** Opens the host back end. */
public final class ForkJoinProvider implements HostProvider {
    public ForkJoinProvider() {}

    @Override
    public HostSide open(Precision precision, int threads) {
        return open(precision, threads, PathRule.BY_COST);
    }

    /** Opens the back end with a given rule for its pair loops, so that tests and benchmarks can reach each. */
    public static HostSide open(Precision precision, int threads, PathRule rule) {
        return precision == Precision.MIXED
                ? new HostStepperMixed(threads, rule)
                : new HostStepperDouble(threads, rule);
    }
}
