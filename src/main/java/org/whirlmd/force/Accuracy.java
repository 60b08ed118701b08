package org.whirlmd.force;

/** How closely tables for arithmetic of 32 or 64 bits follow their curves. */
record Accuracy(int bits) {
    /** The bound on a function's error, relative to its size nearby. */
    double tolerance() {
        return single() ? 2e-6 : 2e-12;
    }

    /** The relative error in a distance that the kernels' own rounding amounts to. */
    double rounding() {
        return single() ? 0x1p-23 : 0x1p-50;
    }

    /** Atoms that are closer than this part of a cutoff have the same site. */
    double resolution() {
        return single() ? 0x1p-33 : 0x1p-56;
    }

    /** Larger values count as infinite. */
    double largest() {
        return (single() ? Float.MAX_VALUE : Double.MAX_VALUE) / 1e4;
    }

    int rowCoefficients() {
        return single() ? CurvesMixed.COEFFICIENTS : CurvesDouble.COEFFICIENTS;
    }

    int seriesLength() {
        return single() ? CurvesMixed.SERIES_LENGTH : CurvesDouble.SERIES_LENGTH;
    }

    /** What stands in place of a row's constant if it links to pieces. */
    double link() {
        return single() ? CurvesMixed.LINK : CurvesDouble.LINK;
    }

    /** With this many rows, r^-13 meets the tolerance from a sixth of the cutoff on. */
    int leastRows() {
        return single() ? 512 : 1024;
    }

    private boolean single() {
        return bits == Float.SIZE;
    }
}
