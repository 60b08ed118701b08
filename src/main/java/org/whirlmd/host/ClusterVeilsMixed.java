package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.HostStateMixed.CLUSTER_VALUES;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.OTHER_ATOM;
import static org.whirlmd.host.LanesMixed.OWN_ATOM;
import static org.whirlmd.host.LanesMixed.REAL;
import static org.whirlmd.host.LanesMixed.SLICE;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Omissions;

/**
 * Hides the lanes of a half list that are no pairs: a slice's empty slots, the second count within its own cluster, and
 * omitted pairs. A <i>veil</i> is a vector that is added to the squared distances, huge in those lanes. The few partners
 * that need one of their own come first in a slice's list, and the rest share the last.
 */
final class ClusterVeilsMixed {
    private static final float HIDDEN = Float.MAX_VALUE / 4;

    /** The veils of the slice that was last {@link #draw drawn}. */
    float[] values = new float[2 * LANES];

    private final HostStateMixed state;
    private final @Fixed int[] bounds = new @Fixed int[2 * CLUSTER + LANES];
    /** The omitted lanes of each slice's first partners, and where those of each slice begin. */
    private int[] masks = {}, firsts = {0};

    /** Whether a slice's first partner is its own cluster. */
    private final boolean beginsWithOwn;

    ClusterVeilsMixed(HostStateMixed state, boolean beginsWithOwn) {
        this.state = state;
        this.beginsWithOwn = beginsWithOwn;
    }

    /** Moves the partners that have omitted pairs with a slice ahead of the others. Slices must come in order. */
    void find(int slice, int slot, int[] partners, int from, int to) {
        if (state.ids.length == 0) {
            return;
        }
        firsts = slice + 1 < firsts.length ? firsts : Arrays.copyOf(firsts, 2 * slice + 2);
        int first = firsts[slice], count = 0;
        if (from == to) {
            firsts[slice + 1] = first;
            return;
        }
        masks = first + to - from <= masks.length ? masks : Arrays.copyOf(masks, 2 * (first + to - from));
        for (int atom = 0; atom < SLICE; atom++) {
            int origin = origin(slot + atom);
            bounds[atom] = origin < 0 ? 1 : Omissions.lowest(state.omissions, origin);
            bounds[CLUSTER + atom] = origin < 0 ? 0 : Omissions.highest(state.omissions, origin);
        }
        findSuspects(partners, from, to, first);
        for (int index = from; index < to; index++) {
            int partner = partners[index], omitted = omitted(slot, partner, masks[first + index - from]);
            if (omitted != 0 || index == from) {
                partners[index] = partners[from + count];
                partners[from + count] = partner;
                masks[first + count++] = omitted;
            }
        }
        firsts[slice + 1] = first + count;
    }

    /** Writes a slice's veils, and returns where the last begins. The least addition keeps 1 / r finite where atoms coincide. */
    int draw(int slice, int cluster, int atom) {
        int first = state.ids.length == 0 ? 0 : firsts[slice],
                count = state.ids.length == 0 ? 0 : firsts[slice + 1] - first;
        values = (count + 1) * LANES <= values.length ? values : new float[2 * (count + 1) * LANES];
        FloatVector plain = LanesMixed.own(state.sites, CLUSTER_VALUES * cluster + atom, 3)
                .reinterpretAsFloats()
                .add(Float.MIN_NORMAL);
        plain.intoArray(values, 0);
        for (int index = 0; index < count; index++) {
            plain.blend(HIDDEN, VectorMask.fromLong(REAL, masks[first + index])).intoArray(values, index * LANES);
        }
        FloatVector.fromArray(REAL, values, 0)
                .blend(HIDDEN, OTHER_ATOM.compare(VectorOperators.LE, OWN_ATOM.add((float)
                        (beginsWithOwn ? atom : -CLUSTER))))
                .intoArray(values, 0);
        plain.intoArray(values, Math.max(1, count) * LANES);
        return Math.max(1, count) * LANES;
    }

    /** Marks the lanes whose other atom has an id between the lowest and the highest that the slice's atom omits. */
    private void findSuspects(int[] partners, int from, int to, int first) {
        @Fixed int[] ids = state.ids;
        int[] out = masks;
        IntVector lowest = LanesMixed.own(bounds, 0, 0), highest = LanesMixed.own(bounds, 0, 1);
        for (int index = from; index < to; index++) {
            IntVector others = LanesMixed.other(ids, CLUSTER * partners[index]);
            out[first + index - from] =
                    (int) others.max(lowest).min(highest).eq(others).toLong();
        }
    }

    private int omitted(int slot, int partner, int suspects) {
        int lanes = 0;
        for (int left = suspects; left != 0; left &= left - 1) {
            int lane = Integer.numberOfTrailingZeros(left), origin = origin(slot + lane / CLUSTER);
            int id = Math.toIntExact(state.ids[CLUSTER * partner + lane % CLUSTER]);
            lanes |= origin < 0 ? 0 : Omissions.omits(state.omissions, origin, id, 1) << lane;
        }
        return lanes;
    }

    private int origin(int slot) {
        return state.atoms.tags()[Columns.ORIGIN * state.atoms.stride + slot];
    }
}
