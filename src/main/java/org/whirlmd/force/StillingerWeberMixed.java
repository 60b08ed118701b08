package org.whirlmd.force;

import static org.whirlmd.force.BondsMixed.OTHER_SPARE;
import static org.whirlmd.force.BondsMixed.PITCH;
import static org.whirlmd.force.BondsMixed.SPARE;

/** The kernel body for the three-body part of {@link StillingerWeber}. */
final class StillingerWeberMixed {
    /** Offsets of a sigma, gamma sigma, lambda epsilon, cos theta0 and the C of {@link Vashishta}. */
    static final int END = 0, RANGE = 1, STRENGTH = 2, COSINE = 3, SATURATION = 4, PARAMETERS = 5;

    /** Below this a bond's factor is far less than rounding, so its triplets are skipped. */
    private static final float LEAST_EXPONENT = -0.75f * Float.SIZE;

    private StillingerWeberMixed() {}

    /** Notes the triplets of the atom whose records go from {@code own} to {@code end}. */
    static void evaluate(
            float[] work,
            int own,
            int end,
            int type,
            int types,
            float[] table,
            int term,
            int features,
            ArithmeticMixed math) {
        for (int j = own + PITCH; j < end; j += PITCH) {
            float decay = 0, decaySlope = 0;
            if (BondsMixed.counts(work, j, type, types, table, term) != 0) {
                int bond = BondsMixed.parameters(work, j, j, type, types, table, term, PARAMETERS);
                float inverseGap = 1f / (work[j + BondsMixed.DISTANCE] - table[bond + END]),
                        exponent = table[bond + RANGE] * inverseGap;
                decay = (float) (exponent > LEAST_EXPONENT ? 1 : 0) * math.exp(Math.max(exponent, LEAST_EXPONENT));
                decaySlope = -decay * exponent * inverseGap;
            }
            work[j + SPARE] = decay;
            work[j + OTHER_SPARE] = decaySlope;
            int partners = decay > 0 ? j : own;
            for (int k = own + PITCH; k < partners; k += PITCH) {
                if (work[k + SPARE] > 0) {
                    int triplet = BondsMixed.parameters(work, j, k, type, types, table, term, PARAMETERS);
                    float cosine = BondsMixed.cosine(work, j, k), bend = cosine - table[triplet + COSINE];
                    float pull = table[triplet + STRENGTH] * bend, angular = pull * bend, otherDecay = work[k + SPARE];
                    if ((features & Kernels.SATURATING) != 0) {
                        float damping = 1f / (1f + table[triplet + SATURATION] * bend * bend);
                        angular *= damping;
                        pull *= damping * damping;
                    }
                    BondsMixed.noteTriplet(
                            work,
                            own,
                            j,
                            k,
                            cosine,
                            angular * decay * otherDecay,
                            angular * decaySlope * otherDecay,
                            angular * decay * work[k + OTHER_SPARE],
                            2 * pull * decay * otherDecay,
                            features);
                }
            }
        }
    }
}
