package org.whirlmd.force;

/**
 * The bits that a potential adds to a kernel's {@code features}, besides those of {@code Frame}.
 *
 * @hidden
 */
public final class Kernels {
    /** For charges in closed form, six bits hold {@link ScreenedCoulomb#terms}. */
    static final int SCREENING_SHIFT = 8;
    /** There, all pairs have the Coulomb term's cutoff. */
    static final int ONE_CUTOFF = 1 << 14;
    /** And there are two types, so that an atom's coefficients fit in registers. */
    static final int TWO_TYPES = 1 << 16;

    /** The angular term of Stillinger and Weber is divided as in {@link Vashishta}. */
    static final int SATURATING = 1 << 18;

    /** An addend reads the lists, so a device must list even the atoms whose pair forces the host computes. */
    public static final int ALL_LISTED = 1 << 19;

    /** Pair forces come from tables. The others need this too. */
    public static final int TABULATED = 1 << 20;

    public static final int STILLINGER_WEBER = 1 << 21, TERSOFF = 1 << 22, BONDS = STILLINGER_WEBER | TERSOFF;
    /** Every pair within its cutoff is a bond, so the first pass finds the pair forces too. */
    static final int PAIRS_IN_BONDS = 1 << 23;
    /** The highest bits count the embedding terms. */
    static final int EMBEDDING_SHIFT = 24, MOST_EMBEDDINGS = 64;

    private Kernels() {}

    /** How many coefficients each screening polynomial has in arithmetic of 32 or 64 bits. */
    public static int screeningTerms(int features, int bits) {
        return ((features >> SCREENING_SHIFT) & 63) * (bits / Float.SIZE);
    }

    /** A job's features with those of other pair interactions, which are charged too, in place of its own. */
    public static int withPairs(int features, int pairFeatures) {
        return (features & ((1 << SCREENING_SHIFT) - 1)) | pairFeatures;
    }

    public static int embeddings(int features) {
        return features >> EMBEDDING_SHIFT;
    }

    public static boolean isManyBody(int features) {
        return hops(features) > 1;
    }

    /** Through how many neighbour lists, one after another, an atom's force depends on others: 1 or 2. */
    public static int hops(int features) {
        return 1 + Math.min(1, (features & BONDS) | embeddings(features));
    }
}
