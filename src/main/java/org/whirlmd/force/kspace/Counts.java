package org.whirlmd.force.kspace;

import java.util.function.IntUnaryOperator;
import org.whirlmd.model.Require;

/** A number of mesh points, or of a wave's periods, along each edge of the box. */
public record Counts(int x, int y, int z) {
    static final Counts NONE = new Counts(0, 0, 0);
    static final int MOST = 16_384;

    static Counts of(IntUnaryOperator byAxis) {
        return new Counts(byAxis.applyAsInt(0), byAxis.applyAsInt(1), byAxis.applyAsInt(2));
    }

    /** Checks a user's numbers, which may also be all zero. */
    static Counts pinned(int x, int y, int z, int least, String setting) {
        Counts counts = new Counts(x, y, z);
        return counts.equals(NONE)
                ? NONE
                : of(axis -> Require.between(
                        counts.get(axis), least, MOST, "The " + setting + " along " + "xyz".charAt(axis)));
    }

    public int get(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    public long product() {
        return (long) x * y * z;
    }

    public int sum() {
        return x + y + z;
    }

    @Override
    public String toString() {
        return x + " " + y + " " + z;
    }
}
