package org.whirlmd.distributed.comm;

/** How the values of all processes are combined. A NaN anywhere gives NaN. */
public enum Reduction {
    SUM,
    MIN,
    MAX;

    double apply(double a, double b) {
        return this == SUM ? a + b : this == MIN ? Math.min(a, b) : Math.max(a, b);
    }

    long apply(long a, long b) {
        return this == SUM ? a + b : this == MIN ? Math.min(a, b) : Math.max(a, b);
    }
}
