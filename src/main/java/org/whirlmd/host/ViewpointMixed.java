package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.HostStateMixed.CLUSTER_VALUES;

import org.whirlmd.neighbor.Cells;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Rows;

/**
 * The sites from which a cluster sees its partners. In a thin box it looks at one copy of the box after another, by standing
 * that far back, so that the kernels need not know of copies.
 */
final class ViewpointMixed {
    /** How many copies of the box there are. */
    final int copies;

    /** The cluster's values begin at {@link #site}. */
    final @Fixed int[] sites;

    int site;
    private int copy;
    private final HostStateMixed state;

    ViewpointMixed(HostStateMixed state) {
        this.state = state;
        copies = 1 << Rows.copyBits(state.grid, state.features);
        sites = copies == 1 ? state.sites : new @Fixed int[2 * CLUSTER_VALUES];
    }

    void take(int cluster, int ofCopy) {
        copy = ofCopy;
        if (copies == 1) {
            site = CLUSTER_VALUES * cluster;
            return;
        }
        System.arraycopy(state.sites, CLUSTER_VALUES * cluster, sites, 0, CLUSTER_VALUES);
        for (int axis = 0; axis < 3; axis++) {
            @Fixed int offset = (@Fixed int) (Rows.copyOffset(copy, axis, state.grid) >> (64 - Float.SIZE));
            for (int atom = 0; atom < CLUSTER; atom++) {
                sites[CLUSTER * axis + atom] -= offset;
            }
        }
    }

    /** An atom's images come in opposite pairs, which a half list counts once. */
    boolean ownsImages() {
        for (int axis = 0; axis < 3; axis++) {
            long offset = Rows.copyOffset(copy, axis, state.grid);
            if (offset != -offset) {
                return offset > 0;
            }
        }
        return false;
    }

    /** 1 if the atom in one slot sees the nearest image of that in another, else 0. */
    int seesNearest(int own, int other) {
        int[] anchors = state.atoms.anchors;
        int boxes = 0;
        for (int axis = 0, column = 0; axis < 3 && copies > 1; axis++, column += state.atoms.stride) {
            int apart = anchors[column + own]
                    - Cells.anchor(Rows.copyOffset(copy, axis, state.grid))
                    - anchors[column + other];
            boxes |= Rows.wholeBoxes(apart, axis, state.grid);
        }
        return boxes == 0 ? 1 : 0;
    }
}
