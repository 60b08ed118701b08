package org.whirlmd.engine;

import static org.whirlmd.neighbor.Frame.CORNER;
import static org.whirlmd.neighbor.Frame.INVERSE;

import org.whirlmd.neighbor.Cells;
import org.whirlmd.neighbor.Frame;

/**
 * The kernel bodies that tell which brick an atom is in, and which others need a ghost of it. A {@code double[] chart}
 * describes the bricks as one process sees them. All its lengths are fractions of the box's edges, and so is an atom's
 * <i>place</i> (a, b, c). A <i>layer</i> is the bricks between two planes; along an open axis the outer ones go on for ever.
 */
public final class Chart {
    // Offsets in a chart; all but the last two have a value for each axis.
    /** How many layers there are, 1 if they repeat, and where their planes from 0 to 1 begin in the chart. */
    public static final int LAYERS = 0, PERIODIC = 3, FIRST_PLANE = 6;

    /** This process's layer, and the places from which up to which it goes. */
    public static final int OWN_LAYER = 9, OWN_FROM = 12, OWN_TO = 15;

    /** How far from a brick it has ghosts, and the places from which up to which an atom is no other layer's ghost. */
    public static final int REACH = 18, INNER_FROM = 21, INNER_TO = 24;

    /** The furthest that the reach allows an atom to be from its {@linkplain Companions leader}. */
    public static final int SPREAD = 27;

    public static final int RANK = 30, PLANES = 31;

    private Chart() {}

    /** The length of a chart for any grid of so many processes. */
    public static int length(int processes) {
        return PLANES + processes + 5;
    }

    /** A position's place along an axis; 0 if no plane cuts that. */
    public static double place(int axis, double x, double y, double z, double[] frame, double[] chart) {
        double fromX = x - frame[CORNER], fromY = y - frame[CORNER + 1], fromZ = z - frame[CORNER + 2];
        double fraction = frame[INVERSE + Frame.ZZ] * fromZ;
        if (axis == 0) {
            fraction = frame[INVERSE + Frame.XX] * fromX
                    + frame[INVERSE + Frame.XY] * fromY
                    + frame[INVERSE + Frame.XZ] * fromZ;
        }
        if (axis == 1) {
            fraction = frame[INVERSE + Frame.YY] * fromY + frame[INVERSE + Frame.YZ] * fromZ;
        }
        return chart[LAYERS + axis] > 1 ? wrap(axis, fraction, chart) : 0;
    }

    /** A fraction's periodic image in the box. */
    public static double wrap(int axis, double fraction, double[] chart) {
        return fraction - images(axis, fraction, chart);
    }

    /** The distance between the nearest images of two places along an axis. */
    public static double apart(int axis, double first, double second, double[] chart) {
        double step = wrap(axis, first - second + 0.5, chart) - 0.5;
        return step < 0 ? -step : step;
    }

    /** 1 if a place is in this process's brick, else 0. */
    public static int isOwn(double a, double b, double c, double[] chart) {
        return isWithin(a, b, c, OWN_FROM, OWN_TO, chart);
    }

    /** The rank of the process in whose brick a place is. */
    public static int owner(double a, double b, double c, double[] chart) {
        return rank(layerAt(0, a, chart), layerAt(1, b, chart), layerAt(2, c, chart), chart);
    }

    /** 1 if a place in this process's brick is within reach of no other, else 0. */
    public static int isInner(double a, double b, double c, double[] chart) {
        return isWithin(a, b, c, INNER_FROM, INNER_TO, chart);
    }

    /** The first layer that has a place in this process's brick within reach. It may be a period below the box. */
    public static int firstReached(int axis, double place, double[] chart) {
        int layer = (int) chart[OWN_LAYER + axis];
        if (place < chart[INNER_FROM + axis]) {
            layer = unwrappedLayerAt(axis, place - chart[REACH + axis], chart);
        }
        return layer;
    }

    /** The layer after the last that does. Each comes once, and this process's is among them. */
    public static int endReached(int axis, double place, int first, double[] chart) {
        int last = (int) chart[OWN_LAYER + axis];
        if (place >= chart[INNER_TO + axis]) {
            last = unwrappedLayerAt(axis, place + chart[REACH + axis], chart);
        }
        return Math.min(last + 1, first + (int) chart[LAYERS + axis]);
    }

    /** The rank of the process whose brick is in these layers, which may be a period outside the box. */
    public static int rank(int x, int y, int z, double[] chart) {
        int alongX = (int) chart[LAYERS], alongY = (int) chart[LAYERS + 1], alongZ = (int) chart[LAYERS + 2];
        return (Cells.wrap(z, alongZ) * alongY + Cells.wrap(y, alongY)) * alongX + Cells.wrap(x, alongX);
    }

    private static int isWithin(double a, double b, double c, int from, int to, double[] chart) {
        return isBetween(a, chart[from], chart[to])
                & isBetween(b, chart[from + 1], chart[to + 1])
                & isBetween(c, chart[from + 2], chart[to + 2]);
    }

    private static int isBetween(double place, double from, double to) {
        return (place < from ? 0 : 1) & (place < to ? 1 : 0);
    }

    /** The layer that holds any fraction, counting on through the box's periodic images. */
    public static int unwrappedLayerAt(int axis, double fraction, double[] chart) {
        int images = images(axis, fraction, chart);
        return images * (int) chart[LAYERS + axis] + layerAt(axis, fraction - images, chart);
    }

    /** The layer that holds a place. */
    public static int layerAt(int axis, double place, double[] chart) {
        int first = (int) chart[FIRST_PLANE + axis], layers = (int) chart[LAYERS + axis], layer = 0;
        for (int plane = 1; plane < layers; plane++) {
            layer += place < chart[first + plane] ? 0 : 1;
        }
        return layer;
    }

    /** How many periods a fraction is above the box. */
    private static int images(int axis, double fraction, double[] chart) {
        int whole = (int) fraction;
        return ((int) chart[PERIODIC + axis]) * (whole - (fraction < whole ? 1 : 0));
    }
}
