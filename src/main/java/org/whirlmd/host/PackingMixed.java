package org.whirlmd.host;

import static org.whirlmd.host.LanesMixed.FIXED;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import org.whirlmd.neighbor.Fixed;

/** Moves the lanes whose bits are set to the front of a vector, and back. */
final class PackingMixed {
    /** Only processors with the widest vectors have instructions for this. The others look up an order of lanes. */
    private static final boolean DIRECT = REAL.vectorBitSize() == 512;

    /** For each set of bits, the lane that each takes its value from. */
    private static final @Fixed int[] FORWARD = new @Fixed int[DIRECT ? 0 : (1 << LANES) * LANES],
            BACK = FORWARD.clone();

    static {
        for (int at = 0; at < FORWARD.length; at++) {
            int bits = at / LANES, lane = at % LANES;
            if ((bits >> lane & 1) != 0) {
                int packed = Integer.bitCount(bits & ((1 << lane) - 1));
                FORWARD[bits * LANES + packed] = lane;
                BACK[at] = packed;
            }
        }
    }

    private PackingMixed() {}

    /** The remaining lanes are spoiled. */
    static FloatVector pack(FloatVector values, int bits) {
        return DIRECT ? values.compress(LanesMixed.mask(bits)) : select(values, FORWARD, bits);
    }

    /** Puts the packed values from an index on back in their lanes. The other lanes are zero. */
    static FloatVector spread(float[] packed, int at, int bits) {
        FloatVector values = FloatVector.fromArray(REAL, packed, at);
        return DIRECT
                ? values.expand(LanesMixed.mask(bits))
                : FloatVector.zero(REAL).blend(select(values, BACK, bits), LanesMixed.mask(bits));
    }

    private static FloatVector select(FloatVector values, @Fixed int[] orders, int bits) {
        return IntVector.fromArray(FIXED, orders, bits * LANES)
                .selectFrom(values.reinterpretAsInts())
                .reinterpretAsFloats();
    }
}
