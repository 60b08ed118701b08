package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.SLICE;

import jdk.incubator.vector.IntVector;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Omissions;

/** Takes the {@link Omissions} out of a list of clusters. */
final class ClusterOmissionsMixed {
    private final HostStateMixed state;
    private final ViewpointMixed viewpoint;
    /** For each atom of a slice the lowest id that it omits, and then for each the highest. */
    private final @Fixed int[] bounds = new @Fixed int[2 * CLUSTER + LANES];

    ClusterOmissionsMixed(HostStateMixed state, ViewpointMixed viewpoint) {
        this.viewpoint = viewpoint;
        this.state = state;
    }

    /** Clears the lanes of the pairs that the slice at a slot omits, for a range of its partners. */
    void clear(int slot, int[] partners, char[] lanes, int from, int to) {
        // In a thin box, most omissions hold only for the nearest image.
        int gapped = viewpoint.copies > 1 ? -1 : 0;
        for (int atom = 0; atom < SLICE; atom++) {
            int origin = origin(slot + atom);
            bounds[atom] = origin < 0 ? 1 : Omissions.lowest(state.omissions, origin);
            bounds[CLUSTER + atom] = origin < 0 ? 0 : Omissions.highest(state.omissions, origin);
            gapped |= origin >= 0 && Omissions.hasGaps(state.omissions, origin) ? 0xF << (CLUSTER * atom) : 0;
        }
        @Fixed int[] ids = state.ids;
        IntVector lowest = LanesMixed.own(bounds, 0, 0), highest = LanesMixed.own(bounds, 0, 1);
        for (int index = from; index < to; index++) {
            IntVector others = LanesMixed.other(ids, CLUSTER * partners[index]);
            int between = lanes[index]
                    & (int) others.max(lowest).min(highest).eq(others).toLong();
            int spared = (between & gapped) == 0 ? 0 : inGaps(slot, partners[index], between & gapped);
            lanes[index] = (char) (lanes[index] ^ between ^ spared);
        }
    }

    /** Those of some lanes that are not omitted after all. */
    private int inGaps(int slot, int partner, int suspects) {
        int lanes = suspects;
        for (int left = suspects; left != 0; left &= left - 1) {
            int lane = Integer.numberOfTrailingZeros(left);
            int own = slot + lane / CLUSTER,
                    other = CLUSTER * partner + lane % CLUSTER,
                    id = Math.toIntExact(state.ids[other]);
            lanes ^= Omissions.omits(state.omissions, origin(own), id, viewpoint.seesNearest(own, other)) << lane;
        }
        return lanes;
    }

    private int origin(int slot) {
        return state.atoms.tags()[Columns.ORIGIN * state.atoms.stride + slot];
    }
}
