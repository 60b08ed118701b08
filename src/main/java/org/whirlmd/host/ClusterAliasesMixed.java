package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.LanesMixed.SLICE;

import org.whirlmd.neighbor.Frame;

/**
 * Takes false pairs out of a list of clusters. In a huge box sites drop their leading bits, so they repeat after a
 * <i>window</i>, and atoms that are whole windows apart look like neighbours. Their anchors tell them apart.
 */
final class ClusterAliasesMixed {
    private final HostStateMixed state;

    ClusterAliasesMixed(HostStateMixed state) {
        this.state = state;
    }

    /** Clears the lanes of such pairs for the slice at a slot, in a range of its partners. */
    void clear(int slot, int[] partners, char[] lanes, int from, int to) {
        for (int axis = 0; axis < 3; axis++) {
            int dropped = Long.SIZE - Float.SIZE - state.grid[Frame.SITE_SHIFT + axis];
            if (dropped > 0) {
                clearAlong(axis * state.atoms.stride, Integer.SIZE - dropped, slot, partners, lanes, from, to);
            }
        }
    }

    /** A window is 2^bits anchors long. Nearly always, all atoms of both clusters lie within half of one. */
    private void clearAlong(int column, int bits, int slot, int[] partners, char[] lanes, int from, int to) {
        int own = column + slot, start = state.atoms.anchors[own] - (1 << (bits - 2));
        int ownOffsets = offsets(own, SLICE, start);
        for (int index = from; index < to; index++) {
            int other = column + CLUSTER * partners[index];
            if ((ownOffsets | offsets(other, CLUSTER, start)) >>> (bits - 1) != 0) {
                lanes[index] = (char) (lanes[index] & lanesWithin(own, other, bits));
            }
        }
    }

    /** The bits of some anchors' distances from a start, joined. */
    private int offsets(int first, int count, int start) {
        int joined = 0;
        for (int atom = 0; atom < count; atom++) {
            joined |= state.atoms.anchors[first + atom] - start;
        }
        return joined;
    }

    /** The lanes whose atoms are less than half a window apart. */
    private int lanesWithin(int own, int other, int bits) {
        int[] anchors = state.atoms.anchors;
        int within = 0;
        for (int lane = 0; lane < CLUSTER * SLICE; lane++) {
            int apart = anchors[own + lane / CLUSTER] - anchors[other + lane % CLUSTER];
            within |= (apart + (1 << (bits - 1))) >>> bits == 0 ? 1 << lane : 0;
        }
        return within;
    }
}
