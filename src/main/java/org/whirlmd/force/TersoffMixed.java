package org.whirlmd.force;

import static org.whirlmd.force.BondsMixed.DISTANCE;
import static org.whirlmd.force.BondsMixed.OTHER_SPARE;
import static org.whirlmd.force.BondsMixed.PITCH;
import static org.whirlmd.force.BondsMixed.SPARE;

/** The kernel body for the attractive part of {@link Tersoff}. */
final class TersoffMixed {
    /** Offsets of R - D, R + D and pi / 2D. */
    static final int START = 0, END = 1, WAVE = 2;
    /** With u = cos theta - COSINE, g = GAMMA + STIFFNESS u^2 / (WIDTH2 + u^2), which cancels no digits. */
    static final int GAMMA = 3, STIFFNESS = 4, WIDTH2 = 5, COSINE = 6;
    /** CUBIC is 1 if m is 3, and 0 if m is 1. */
    static final int LAMBDA3 = 7, CUBIC = 8;
    /** Offsets of n, beta, lambda2 and B / 2. */
    static final int POWER = 9, BETA = 10, DECAY = 11, ATTRACTION = 12, PARAMETERS = 13;

    /** Keeps zeta finite in single precision. */
    private static final float MOST_EXPONENT = 69f;

    private TersoffMixed() {}

    /** Notes the bonds and triplets of the atom whose records go from {@code own} to {@code end}. */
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
            int bond = BondsMixed.parameters(work, j, j, type, types, table, term, PARAMETERS);
            float distance = work[j + DISTANCE];
            int bonded = BondsMixed.counts(work, j, type, types, table, term) * (distance < table[bond + END] ? 1 : 0);
            if (bonded != 0) {
                float zeta = 0;
                for (int k = own + PITCH; k < end; k += PITCH) {
                    int triplet = BondsMixed.parameters(work, j, k, type, types, table, term, PARAMETERS);
                    float counted = (float) (BondsMixed.counts(work, k, type, types, table, term) * (k == j ? 0 : 1));
                    float bend = BondsMixed.cosine(work, j, k) - table[triplet + COSINE], growth = counted;
                    if (table[triplet + LAMBDA3] != 0) {
                        float excess = table[triplet + LAMBDA3] * (distance - work[k + DISTANCE]),
                                cubic = table[triplet + CUBIC];
                        growth *= math.exp(Math.min(MOST_EXPONENT, excess * (1f - cubic + cubic * excess * excess)));
                    }
                    float inverse = math.reciprocal(table[triplet + WIDTH2] + bend * bend);
                    work[k + SPARE] = growth;
                    work[k + OTHER_SPARE] = inverse;
                    zeta += growth
                            * taper(work[k + DISTANCE], table, triplet, math)
                            * angular(bend, inverse, table, triplet);
                }
                // With x = (beta zeta)^n, this finds ln(1 + x) and x / (1 + x) from ln x, since x itself can overflow.
                float power = table[bond + POWER],
                        logarithm = power * math.log(Math.max(table[bond + BETA] * zeta, Float.MIN_NORMAL));
                float small = math.exp(-Math.abs(logarithm)), large = (float) (logarithm > 0 ? 1 : 0);
                float order = math.exp(-(large * logarithm + math.log(1f + small)) / (2 * power));
                float orderSlope = -0.5f
                        * order
                        * (large + (1f - large) * small)
                        / ((1f + small) * Math.max(zeta, Float.MIN_NORMAL));
                float attraction = -table[bond + ATTRACTION] * math.exp(-table[bond + DECAY] * distance),
                        taper = taper(distance, table, bond, math);
                BondsMixed.notePair(
                        work,
                        own,
                        j,
                        order * attraction * taper,
                        order * attraction * (taperSlope(distance, table, bond, math) - table[bond + DECAY] * taper),
                        features);
                noteAngles(
                        work,
                        own,
                        end,
                        j,
                        (float) (zeta > 0 ? 1 : 0) * orderSlope * attraction * taper,
                        type,
                        types,
                        table,
                        term,
                        features,
                        math);
            }
        }
    }

    /** Notes what each other bond does through the zeta of bond j, by which the energy has this derivative. */
    private static void noteAngles(
            float[] work,
            int own,
            int end,
            int j,
            float byZeta,
            int type,
            int types,
            float[] table,
            int term,
            int features,
            ArithmeticMixed math) {
        for (int k = own + PITCH; k < end; k += PITCH) {
            float growth = work[k + SPARE];
            if (growth > 0) {
                int triplet = BondsMixed.parameters(work, j, k, type, types, table, term, PARAMETERS);
                float distance = work[k + DISTANCE], inverse = work[k + OTHER_SPARE], weight = byZeta * growth;
                float cosine = BondsMixed.cosine(work, j, k), bend = cosine - table[triplet + COSINE];
                float angular = angular(bend, inverse, table, triplet), taper = taper(distance, table, triplet, math);
                float excess = table[triplet + LAMBDA3] * (work[j + DISTANCE] - distance),
                        cubic = table[triplet + CUBIC];
                float byJ = weight
                        * taper
                        * angular
                        * table[triplet + LAMBDA3]
                        * (1f - cubic + 3 * cubic * excess * excess);
                float byCosine = weight
                        * taper
                        * 2
                        * table[triplet + STIFFNESS]
                        * bend
                        * inverse
                        * (table[triplet + WIDTH2] * inverse);
                BondsMixed.noteTriplet(
                        work,
                        own,
                        j,
                        k,
                        cosine,
                        0,
                        byJ,
                        weight * angular * taperSlope(distance, table, triplet, math) - byJ,
                        byCosine,
                        features);
            }
        }
    }

    private static float angular(float bend, float inverse, float[] table, int triplet) {
        return table[triplet + GAMMA] + table[triplet + STIFFNESS] * bend * bend * inverse;
    }

    /** fC, as a squared sine, which stays accurate where it is tiny; the bond order is very sensitive there. */
    private static float taper(float distance, float[] table, int triplet, ArithmeticMixed math) {
        float root = 1;
        if (distance > table[triplet + START]) {
            root = math.sin(0.5f * table[triplet + WAVE] * Math.max(0f, table[triplet + END] - distance));
        }
        return root * root;
    }

    private static float taperSlope(float distance, float[] table, int triplet, ArithmeticMixed math) {
        float slope = 0;
        if (distance > table[triplet + START]) {
            slope = -0.5f
                    * table[triplet + WAVE]
                    * math.sin(table[triplet + WAVE] * Math.max(0f, table[triplet + END] - distance));
        }
        return slope;
    }
}
