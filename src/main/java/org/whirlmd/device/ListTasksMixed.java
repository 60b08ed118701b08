package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.device.Control.JUMPED;
import static org.whirlmd.neighbor.Frame.ATOMS;

import org.whirlmd.force.Kernels;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Deformation;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Omissions;
import org.whirlmd.neighbor.Rows;
import org.whirlmd.neighbor.SitesMixed;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The last tasks of a rebuild. Here and in every task, scalar parameters are compiled in as constants. */
final class ListTasksMixed {
    private ListTasksMixed() {}

    /** Writes what freshly sorted atoms of molecules have besides their sites. */
    static void linkAtoms(
            int[] tags,
            int[] omissions,
            @Fixed int[] badges,
            @Fixed int[] sites,
            int[] grid,
            IntArray control,
            int stride,
            int features,
            int blocks) {
        for (@Parallel int slot = 0; slot < blocks * BLOCK; slot++) {
            if (slot < grid[ATOMS] * control.get(Control.PLACE)) {
                Omissions.link(slot, tags, omissions, stride, features);
                if ((features & Frame.CHARGED) != 0) {
                    sites[grid[Frame.BADGES] + slot] = badges[tags[Columns.ORIGIN * stride + slot]];
                }
            }
        }
    }

    /** Writes the sites of freshly sorted atoms, and builds their lists. */
    static void buildLists(
            double[] motion,
            int[] anchors,
            int[] starts,
            int[] tags,
            int[] omissions,
            @Fixed int[] sites,
            long[] words,
            int[] lengths,
            double[] frame,
            int[] grid,
            IntArray control,
            int stride,
            int rowBits,
            int packing,
            int features,
            int blocks) {
        for (@Parallel int row = 0; row < blocks * BLOCK; row++) {
            int sorted = 1 - control.get(JUMPED), placed = grid[ATOMS] * sorted * control.get(Control.PLACE);
            if (row < placed) {
                SitesMixed.follow(
                        row, motion, anchors, frame, grid, sites, control.get(Control.HALF) + row, stride, stride);
            }
            if (row < Math.min(1, placed)) {
                ExchangeTasksMixed.findHalos(anchors, starts, grid, control, stride, features);
                Deformation.listed(frame);
            }
            if (ExchangeTasksMixed.isListed(row >> rowBits, grid, control, features)
                            * sorted
                            * control.get(Control.LIST)
                    != 0) {
                int length = 0;
                // Only a first pass needs the lists of ghosts.
                if (ExchangeTasksMixed.isOwned(row >> rowBits, tags, stride, features) + Kernels.hops(features) > 1) {
                    length = Rows.build(
                            row,
                            Rows.start(row, grid),
                            anchors,
                            starts,
                            tags,
                            omissions,
                            frame,
                            grid,
                            words,
                            new long[Rows.NOTES],
                            stride,
                            rowBits,
                            packing,
                            features);
                }
                SortTasks.recordLength(row, length, lengths, grid, control);
            }
        }
    }
}
