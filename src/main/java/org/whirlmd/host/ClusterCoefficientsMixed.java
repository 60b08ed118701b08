package org.whirlmd.host;

import static org.whirlmd.force.LennardJonesMixed.CUTOFF2;
import static org.whirlmd.force.LennardJonesMixed.DEPTH;
import static org.whirlmd.force.LennardJonesMixed.PER_PAIR;
import static org.whirlmd.force.LennardJonesMixed.SHIFT;
import static org.whirlmd.force.LennardJonesMixed.SIGMA2;
import static org.whirlmd.force.LennardJonesMixed.STRENGTH;
import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.KeptMixed.KEPT;
import static org.whirlmd.host.KeptMixed.VALUE;
import static org.whirlmd.host.LanesMixed.FOUR;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.OTHER_ATOM;
import static org.whirlmd.host.LanesMixed.OWN_ATOM;
import static org.whirlmd.host.LanesMixed.REAL;
import static org.whirlmd.host.LanesMixed.SLICE;
import static org.whirlmd.neighbor.Columns.TYPE;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;

/** The coefficients of each lane's pair of types, for one slice and its partners. They are blended, as gathers are slow. */
final class ClusterCoefficientsMixed {
    private static final int PER_PARTNER = PER_PAIR * LANES;

    /** The distance between partners' vectors; zero if there is one type, so that all share the first's. */
    final int pitch;

    float[] values = new float[PER_PARTNER];

    private final HostStateMixed state;
    /** For each type that a partner's atom may have, the slice's coefficients. */
    final float[] byType;
    /** With few types, the coefficients, indexed by first type, then coefficient, then second type. */
    private final float[] ofPairs = new float[CLUSTER * PER_PAIR * CLUSTER];

    ClusterCoefficientsMixed(HostStateMixed state) {
        this.state = state;
        pitch = (state.features & Frame.MANY_TYPES) == 0 ? 0 : PER_PARTNER;
        byType = new float[state.grid[Frame.TYPES] * PER_PARTNER];
        for (int index = 0; index < PER_PARTNER; index++) {
            values[index] = state.coefficients[index / LANES];
        }
        int types = state.hasFewKinds() ? state.grid[Frame.TYPES] : 0;
        for (int pair = 0; pair < types * types; pair++) {
            for (int which = 0; which < PER_PAIR; which++) {
                ofPairs[CLUSTER * (pair / types * PER_PAIR + which) + pair % types] =
                        state.coefficients[pair * PER_PAIR + which];
            }
        }
    }

    /** Prepares the slice at a slot and a range of partners; the coefficients of energies only if they are measured. */
    void spread(int slot, int[] partners, int from, int to, boolean measured) {
        if (pitch == 0) {
            return;
        }
        if (values.length <= (to - from) * pitch) {
            values = new float[2 * (to - from) * pitch];
        }
        if (state.hasFewKinds()) {
            arrangeByLane(slot);
            selectForPartners(partners, from, to, measured);
        } else {
            spreadOverSlice(slot);
            spreadOverPartners(partners, from, to, measured);
        }
    }

    /** With no more types than a cluster has atoms, one vector holds a coefficient for every atom of the slice and every type. */
    void arrangeByLane(int slot) {
        int[] tags = state.atoms.tags();
        int types = TYPE * state.atoms.stride + slot;
        for (int atom = 0; atom < SLICE; atom++) {
            for (int which = 0, own = tags[types + atom] * PER_PAIR; which < PER_PAIR; which++) {
                FloatVector.fromArray(FOUR, ofPairs, CLUSTER * (own + which))
                        .intoArray(byType, which * LANES + CLUSTER * atom);
            }
        }
    }

    private void selectForPartners(int[] partners, int from, int to, boolean measured) {
        @Fixed int[] kinds = state.kinds;
        float[] table = byType, out = values;
        IntVector sigma2 = LanesMixed.bits(table, SIGMA2 * LANES),
                cutoff2 = LanesMixed.bits(table, CUTOFF2 * LANES),
                strength = LanesMixed.bits(table, STRENGTH * LANES);
        IntVector depth = LanesMixed.bits(table, DEPTH * LANES), shift = LanesMixed.bits(table, SHIFT * LANES);
        for (int index = from, at = 0; index < to; index++, at += PER_PARTNER) {
            IntVector lane = LanesMixed.other(kinds, CLUSTER * partners[index]).add(LanesMixed.ROWS);
            lane.selectFrom(sigma2).reinterpretAsFloats().intoArray(out, at + SIGMA2 * LANES);
            lane.selectFrom(cutoff2).reinterpretAsFloats().intoArray(out, at + CUTOFF2 * LANES);
            lane.selectFrom(strength).reinterpretAsFloats().intoArray(out, at + STRENGTH * LANES);
            if (measured) {
                lane.selectFrom(depth).reinterpretAsFloats().intoArray(out, at + DEPTH * LANES);
                lane.selectFrom(shift).reinterpretAsFloats().intoArray(out, at + SHIFT * LANES);
            }
        }
    }

    private void spreadOverSlice(int slot) {
        int[] tags = state.atoms.tags();
        int perType = state.grid[Frame.TYPES] * PER_PAIR, types = TYPE * state.atoms.stride + slot;
        for (int index = 0; index < perType; index++) {
            FloatVector lanes = FloatVector.broadcast(REAL, state.coefficients[tags[types] * perType + index]);
            for (int atom = 1; atom < SLICE; atom++) {
                lanes = lanes.blend(
                        state.coefficients[tags[types + atom] * perType + index], OWN_ATOM.eq((float) atom));
            }
            lanes.intoArray(byType, index * LANES);
        }
    }

    private void spreadOverPartners(int[] partners, int from, int to, boolean measured) {
        int[] tags = state.atoms.tags();
        float[] table = byType, out = values;
        VectorMask<Float> second = OTHER_ATOM.eq(1f), third = OTHER_ATOM.eq(2f), fourth = OTHER_ATOM.eq(3f);
        int typeColumn = TYPE * state.atoms.stride;
        for (int index = from; index < to; index++) {
            int types = typeColumn + CLUSTER * partners[index], at = (index - from) * PER_PARTNER;
            int a = tags[types] * PER_PARTNER, b = tags[types + 1] * PER_PARTNER;
            int c = tags[types + 2] * PER_PARTNER, d = tags[types + 3] * PER_PARTNER;
            // A constant bound lets the compiler unroll this loop.
            for (int which = 0; which < PER_PARTNER; which += LANES) {
                if (which < DEPTH * LANES || measured) {
                    FloatVector.fromArray(REAL, table, a + which)
                            .blend(FloatVector.fromArray(REAL, table, b + which), second)
                            .blend(FloatVector.fromArray(REAL, table, c + which), third)
                            .blend(FloatVector.fromArray(REAL, table, d + which), fourth)
                            .intoArray(out, at + which);
                }
            }
        }
    }

    /** Turns the s^3 that is kept for each of the partners into its energy. */
    void findEnergies(float[] kept, int partners) {
        float[] table = values;
        for (int index = 0; index < partners; index++) {
            FloatVector s3 = FloatVector.fromArray(REAL, kept, index * KEPT + VALUE);
            FloatVector.fromArray(REAL, table, index * pitch + DEPTH * LANES)
                    .mul(s3)
                    .mul(s3.sub(1f))
                    .sub(FloatVector.fromArray(REAL, table, index * pitch + SHIFT * LANES))
                    .blend(0f, s3.eq(0f))
                    .intoArray(kept, index * KEPT + VALUE);
        }
    }
}
