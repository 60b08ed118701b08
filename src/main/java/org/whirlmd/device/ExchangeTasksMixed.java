package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.device.Control.COUNT;
import static org.whirlmd.device.Control.HALOS;
import static org.whirlmd.device.Control.IN;
import static org.whirlmd.device.Control.OUT;
import static org.whirlmd.device.Control.WIDTH;
import static org.whirlmd.neighbor.Frame.CELLS;

import org.whirlmd.force.Kernels;
import org.whirlmd.neighbor.Cells;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.SitesMixed;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The tasks through which the atoms of a hybrid run, or of a process's brick, leave and enter the device. */
final class ExchangeTasksMixed {
    private ExchangeTasksMixed() {}

    /**
     * Writes four slots a, b, c and d. The host needs the device's atoms below a and from b on; the device needs the
     * host's below c and from d on. These are whole layers of cells, across the outermost axis that has several.
     */
    static void findHalos(int[] anchors, int[] starts, int[] grid, IntArray control, int stride, int features) {
        int owned = control.get(Control.PAIRED), last = grid[Frame.ATOMS] - 1;
        int deep = Math.min(1, grid[CELLS + 2] - 1), wide = Math.max(deep, Math.min(1, grid[CELLS + 1] - 1));
        int axis = deep + wide,
                layers = grid[CELLS + axis],
                reach = Kernels.hops(features) * grid[Frame.STENCIL + axis];
        int layerCells = (1 + wide * (grid[CELLS] - 1)) * (1 + deep * (grid[CELLS + 1] - 1));
        int lastOfDevice = Cells.along(axis, anchors[axis * stride + Math.max(0, owned - 1)], grid);
        int firstOfHost = Cells.along(axis, anchors[axis * stride + Math.min(last, owned)], grid);
        int a = Math.min(owned, starts[Math.min(reach, layers) * layerCells]);
        int b = Math.max(a, starts[Math.max(firstOfHost - reach, 0) * layerCells]);
        int c = starts[Math.min(lastOfDevice + reach + 1, layers) * layerCells];
        int d = Math.max(c, starts[Math.max(layers - reach, 0) * layerCells]);
        control.set(HALOS, a);
        control.set(HALOS + 1, b);
        control.set(HALOS + 2, c);
        control.set(HALOS + 3, d);
    }

    /** 1 if an atom needs a list, else 0. For a many-body potential those of the device's halo do too. */
    static int isListed(int atom, int[] grid, IntArray control, int features) {
        int listed = atom < control.get(Control.PAIRED) ? 1 : 0;
        if (Kernels.hops(features) > 1) {
            int near = (atom < control.get(HALOS + 2) ? 1 : 0) | (atom < control.get(HALOS + 3) ? 0 : 1);
            listed |= near & (atom < grid[Frame.ATOMS] ? 1 : 0);
        }
        if ((features & Kernels.ALL_LISTED) != 0) {
            listed = atom < grid[Frame.ATOMS] ? 1 : 0;
        }
        return listed;
    }

    /** 0 for a ghost, else 1. */
    static int isOwned(int atom, int[] tags, int stride, int features) {
        int owned = 1;
        if ((features & Frame.GHOSTS) != 0) {
            owned = tags[Columns.GROUPS * stride + atom] == 0 ? 0 : 1;
        }
        return owned;
    }

    static void unpackAtoms(
            DoubleArray inbox,
            double[] motion,
            int[] anchors,
            @Fixed int[] sites,
            double[] frame,
            int[] grid,
            int[] border,
            IntArray control,
            int stride,
            int features,
            int blocks) {
        for (@Parallel int index = 0; index < blocks * BLOCK; index++) {
            int ofForces = Math.min(1, features & Frame.LINKED) * control.get(Control.SWAP);
            if (index < control.get(IN + COUNT) * (1 - ofForces)) {
                int slot = through(border, slot(index, control, IN), control, features),
                        width = control.get(IN + WIDTH);
                for (int column = 0; column < width; column++) {
                    motion[column * stride + slot] = inbox.get(width * index + column);
                }
                int site = control.get(Control.HALF) + slot;
                SitesMixed.follow(slot, motion, anchors, frame, grid, sites, site, stride, stride);
            }
        }
    }

    /** In a linked job, clears the pair columns of the atoms whose pair forces the host computes. */
    static void clearUnpaired(float[] forces, IntArray control, int[] seat, int stride, int features, int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int atom = 0; atom < blocks * BLOCK; atom++) {
            if (atom < Orders.forced(control, slot) * (atom < control.get(Control.PAIRED) ? 0 : 1)) {
                for (int column = 0; column < Columns.ofPairs(features); column++) {
                    forces[column * stride + atom] = 0;
                }
            }
        }
    }

    /** In a linked job, the parcel that comes from the host's side holds force columns. */
    static void addForces(DoubleArray inbox, float[] forces, IntArray control, int stride, int blocks) {
        for (@Parallel int index = 0; index < blocks * BLOCK; index++) {
            if (index < control.get(IN + COUNT) * control.get(Control.SWAP)) {
                int slot = slot(index, control, IN), width = control.get(IN + WIDTH);
                for (int column = 0; column < width; column++) {
                    forces[column * stride + slot] += (float) inbox.get(width * index + column);
                }
            }
        }
    }

    static void packAtoms(
            DoubleArray outbox,
            double[] motion,
            int[] tags,
            int[] border,
            IntArray control,
            int stride,
            int features,
            int blocks) {
        for (@Parallel int index = 0; index < blocks * BLOCK; index++) {
            if (index < control.get(OUT + COUNT)) {
                int slot = through(border, slot(index, control, OUT), control, features),
                        width = control.get(OUT + WIDTH),
                        columns = control.get(Control.COLUMNS);
                for (int column = 0; column < Math.min(width, columns); column++) {
                    outbox.set(width * index + column, motion[column * stride + slot]);
                }
                for (int column = columns; column < width; column++) {
                    outbox.set(width * index + column, tags[(column - columns) * stride + slot]);
                }
            }
        }
    }

    /** The spans of the parcels for other processes are of the brick's border, and not of slots. */
    private static int through(int[] border, int position, IntArray control, int features) {
        int slot = position;
        if ((features & Frame.GHOSTS) != 0) {
            if (control.get(Control.SWAP) == 0) {
                slot = border[position];
            }
        }
        return slot;
    }

    private static int slot(int index, IntArray control, int parcel) {
        int slot = control.get(parcel + Control.FIRST_FROM) + control.get(parcel + Control.OFFSET) + index;
        int firstTo = control.get(parcel + Control.FIRST_TO);
        return slot + (slot < firstTo ? 0 : 1) * (control.get(parcel + Control.SECOND_FROM) - firstTo);
    }
}
