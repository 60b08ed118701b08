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

    /**
     * Further tags that are written after each sort. {@code SLOT_OF} is indexed by origin, and only if {@link Frame#LINKED};
     * it comes last, so that it can be longer than the others. The atom's id is there only if {@link Frame#OMITS}.
     */
    public static final int ID = 3, SLOT_OF = 4;

    /** {@code forces}: x, y, z, then the atom's share of the energy and of the six virial components. */
    public static final int ENERGY = 3, VIRIAL = 4, FORCES = 10;

    /** For charged pairs, the Coulomb energy, which {@code ENERGY} leaves out. {@link Accounts} has the columns that follow. */
    public static final int COULOMB = 10, PAIR_COLUMNS = 11;

    private Columns() {}

    /** How many columns of tags a job with these features has. */
    public static int tags(int features) {
        return (features & Frame.LINKED) != 0 ? SLOT_OF + 1 : (features & Frame.OMITS) != 0 ? ID + 1 : TAGS;
    }

    /** How many force columns pair kernels with these features write. */
    public static int ofPairs(int features) {
        return ENERGY
                + Math.min(1, features & Frame.MEASURED) * (FORCES - ENERGY + Math.min(1, features & Frame.CHARGED));
    }
}
