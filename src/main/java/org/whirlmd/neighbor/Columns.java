package org.whirlmd.neighbor;

/** Per-atom arrays hold one column after another: column c of the atom in slot i is at {@code c * stride + i}. */
public final class Columns {
    /** {@code double[] motion}: x, y, z, then the velocity, then the fixes' columns. Positions are not wrapped. */
    public static final int VELOCITY = 3, MOTION = 6;

    /**
     * {@code int[] tags}: the atom's index in the model (negative in an empty slot), its type from 0, and its groups (none
     * in an empty slot, or for an atom that another side owns).
     */
    public static final int ORIGIN = 0, TYPE = 1, GROUPS = 2, TAGS = 3;

    /** {@code forces}: x, y, z, then the atom's share of the energy and of the six virial components. */
    public static final int ENERGY = 3, VIRIAL = 4, FORCES = 10;

    private Columns() {}
}
