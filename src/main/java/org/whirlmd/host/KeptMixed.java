package org.whirlmd.host;

import static org.whirlmd.host.LanesMixed.LANES;

/**
 * What one loop over a slice's partners keeps for the next: for each a vector of dx, dy, dz, F / r, the energy and the
 * Coulomb energy.
 */
final class KeptMixed {
    static final int PUSH = 3 * LANES, VALUE = 4 * LANES, COULOMB = 5 * LANES, KEPT = 6 * LANES;

    float[] values = {};
    /** Whose values they are: a range of these clusters. It is the slice's list, unless its kernel says otherwise. */
    int[] partners = {};

    int from, to;

    void fit(int partners) {
        if (values.length < partners * KEPT) {
            values = new float[2 * partners * KEPT];
        }
    }
}
