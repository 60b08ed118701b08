package org.whirlmd.neighbor;

import static org.whirlmd.neighbor.Frame.CELLS;
import static org.whirlmd.neighbor.Frame.CORNER;
import static org.whirlmd.neighbor.Frame.FOLD;
import static org.whirlmd.neighbor.Frame.TO_FRACTIONS;
import static org.whirlmd.neighbor.Frame.XX;
import static org.whirlmd.neighbor.Frame.XY;
import static org.whirlmd.neighbor.Frame.XZ;
import static org.whirlmd.neighbor.Frame.YY;
import static org.whirlmd.neighbor.Frame.YZ;
import static org.whirlmd.neighbor.Frame.ZZ;

/**
 * Kernel bodies that take a position to its fraction, anchor and cell, and that walk the cells around a cell. Cells are
 * numbered with x fastest, so atoms sorted by cell lie in <i>rows</i> along x.
 *
 * <p>Like every kernel body, these shift right only where the sign cannot matter: TornadoVM compiles {@code >>>} as
 * {@code >>} for OpenCL and CUDA, and the other way round for PTX.
 */
public final class Cells {
    private Cells() {}

    public static double fractionX(double x, double y, double z, double[] frame) {
        return frame[TO_FRACTIONS + XX] * (x - frame[CORNER])
                + frame[TO_FRACTIONS + XY] * (y - frame[CORNER + 1])
                + frame[TO_FRACTIONS + XZ] * (z - frame[CORNER + 2]);
    }

    public static double fractionY(double y, double z, double[] frame) {
        return frame[TO_FRACTIONS + YY] * (y - frame[CORNER + 1]) + frame[TO_FRACTIONS + YZ] * (z - frame[CORNER + 2]);
    }

    public static double fractionZ(double z, double[] frame) {
        return frame[TO_FRACTIONS + ZZ] * (z - frame[CORNER + 2]);
    }

    /**
     * A fraction between -128 and 128, modulo 1, in units of 2^-64 and to 55 bits. It is converted in two pieces, because
     * TornadoVM compiles a cast from double to long as one to int.
     */
    public static long fixedPoint(double fraction) {
        double scaled = fraction * 0x1p24;
        int high = (int) scaled;
        return ((long) high << 40) + ((long) (int) ((scaled - high) * 0x1p31) << 9);
    }

    public static int anchor(long fixedPoint) {
        return (int) (fixedPoint >> 32);
    }

    /** Writes the anchor of the atom in a slot. */
    public static void dropAnchor(int slot, double[] motion, double[] frame, int[] anchors, int stride) {
        double x = motion[slot], y = motion[stride + slot], z = motion[2 * stride + slot];
        anchors[slot] = anchor(fixedPoint(fractionX(x, y, z, frame)));
        anchors[stride + slot] = anchor(fixedPoint(fractionY(y, z, frame)));
        anchors[2 * stride + slot] = anchor(fixedPoint(fractionZ(z, frame)));
    }

    /** The coordinate, along one axis, of the cell that holds an anchor. */
    public static int along(int axis, int anchor, int[] grid) {
        long folded = (long) (anchor << grid[FOLD + axis]) + (1L << 31);
        return (int) ((folded * grid[CELLS + axis]) >> 32);
    }

    /** The number of the cell that holds the anchor in a slot. */
    public static int of(int slot, int[] anchors, int[] grid, int stride) {
        int row = along(2, anchors[2 * stride + slot], grid) * grid[CELLS + 1] + along(1, anchors[stride + slot], grid);
        return row * grid[CELLS] + along(0, anchors[slot], grid);
    }

    /** How many cells a grid stores. */
    public static int count(int[] grid) {
        return grid[CELLS] * grid[CELLS + 1] * grid[CELLS + 2];
    }

    /** How many different cells lie within {@code reach} cells of one, along an axis. */
    public static int spanned(int reach, int cells) {
        return Math.min(2 * reach + 1, cells);
    }

    /** The first of those cells; the others follow it, wrapping around. */
    public static int first(int cell, int reach, int cells) {
        return wrap(cell - Math.min(reach, cells >> 1), cells);
    }

    /** Brings a coordinate that is less than one period outside back to [0, cells). */
    public static int wrap(int cell, int cells) {
        return cell + cells * ((cell < 0 ? 1 : 0) - (cell < cells ? 0 : 1));
    }
}
