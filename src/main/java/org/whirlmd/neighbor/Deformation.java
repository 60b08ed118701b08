package org.whirlmd.neighbor;

import static org.whirlmd.neighbor.Frame.EDGES;
import static org.whirlmd.neighbor.Frame.INVERSE;
import static org.whirlmd.neighbor.Frame.LISTED_INVERSE;
import static org.whirlmd.neighbor.Frame.XX;
import static org.whirlmd.neighbor.Frame.XY;
import static org.whirlmd.neighbor.Frame.XZ;
import static org.whirlmd.neighbor.Frame.YY;
import static org.whirlmd.neighbor.Frame.YZ;
import static org.whirlmd.neighbor.Frame.ZZ;

/**
 * The kernel bodies that keep a {@link Frame} in line with its box. Anchors, sites, cells and lists are all in fractions
 * of the box, so they follow it for free; only the room that atoms have before the lists go stale shrinks.
 */
public final class Deformation {
    /** The widths of a box may change by these factors before the supercell and the cells are laid out anew. */
    static final double THINNEST = 0.98, THICKEST = 1.15;

    private Deformation() {}

    /** Takes in a changed box. One that has outgrown the frame makes every atom look too fast, which stalls the run. */
    public static void follow(double[] frame) {
        writeMatrices(frame);
        double xx = frame[EDGES + XX], yy = frame[EDGES + YY], zz = frame[EDGES + ZZ];
        double xy = frame[EDGES + XY], xz = frame[EDGES + XZ], yz = frame[EDGES + YZ];
        // The map from the box that was listed to this one shortens no distance by more than Gershgorin's bound.
        double a = frame[LISTED_INVERSE + XX], b = frame[LISTED_INVERSE + YY], c = frame[LISTED_INVERSE + ZZ];
        double shear = size(xx * frame[LISTED_INVERSE + XY] + xy * b)
                + size(xx * frame[LISTED_INVERSE + XZ] + xy * frame[LISTED_INVERSE + YZ] + xz * c)
                + size(yy * frame[LISTED_INVERSE + YZ] + yz * c);
        allow(least(xx * a, least(yy * b, zz * c)) - shear / 2, frame);

        int fits = keepsWidth(0, frame) & keepsWidth(1, frame) & keepsWidth(2, frame);
        fits &= size(xy) < frame[Frame.FLIP_AT] * xx ? 1 : 0;
        fits &= size(xz) < frame[Frame.FLIP_AT] * xx ? 1 : 0;
        fits &= size(yz) < frame[Frame.FLIP_AT + 1] * yy ? 1 : 0;
        frame[Frame.TOP_SPEED2] *= fits;
    }

    /** Notes that the anchors are being dropped in the current box. */
    public static void listed(double[] frame) {
        for (int index = 0; index < 6; index++) {
            frame[LISTED_INVERSE + index] = frame[INVERSE + index];
        }
        allow(1, frame);
    }

    /** Takes in the box for which the frame is being laid out. */
    static void begin(double[] frame) {
        writeMatrices(frame);
        listed(frame);
        for (int axis = 0; axis < 3; axis++) {
            frame[Frame.FIRST_THINNESS + axis] = thinness(axis, frame);
        }
    }

    private static void writeMatrices(double[] frame) {
        double xy = frame[EDGES + XY], xz = frame[EDGES + XZ], yz = frame[EDGES + YZ];
        double a = 1 / frame[EDGES + XX], b = 1 / frame[EDGES + YY], c = 1 / frame[EDGES + ZZ];
        frame[INVERSE + XX] = a;
        frame[INVERSE + YY] = b;
        frame[INVERSE + ZZ] = c;
        frame[INVERSE + XY] = -xy * a * b;
        frame[INVERSE + XZ] = (xy * yz * b - xz) * a * c;
        frame[INVERSE + YZ] = -yz * b * c;
        for (int index = 0; index < 6; index++) {
            frame[Frame.TO_FRACTIONS + index] = frame[INVERSE + index] * frame[Frame.FRACTION_SCALES + index];
            frame[Frame.FROM_ANCHORS + index] = frame[EDGES + index] * frame[Frame.ANCHOR_SCALES + index];
            frame[Frame.FROM_SITES + index] = frame[EDGES + index] * frame[Frame.SITE_SCALES + index];
        }
    }

    /** A pair that is not listed was at least cutoff + skin apart, and may now be that times {@code shortening}. */
    private static void allow(double shortening, double[] frame) {
        double room = shortening * frame[Frame.SKIN] - (1 - shortening) * frame[Frame.CUTOFF];
        frame[Frame.STALE_MOVE2] = (room > 0 ? 0.25 : 0) * room * room;
    }

    private static int keepsWidth(int axis, double[] frame) {
        double ratio2 = frame[Frame.FIRST_THINNESS + axis] / thinness(axis, frame);
        return (ratio2 > THINNEST * THINNEST ? 1 : 0)
                & (ratio2 < THICKEST * THICKEST ? 1 : 0)
                & (frame[EDGES + axis] > 0 ? 1 : 0);
    }

    /** One over the squared distance between two faces, which is the squared length of a row of the inverse. */
    private static double thinness(int axis, double[] frame) {
        double own = frame[INVERSE + axis],
                xy = frame[INVERSE + XY],
                xz = frame[INVERSE + XZ],
                yz = frame[INVERSE + YZ];
        return own * own + (axis == 0 ? xy * xy + xz * xz : 0) + (axis == 1 ? yz * yz : 0);
    }

    private static double size(double value) {
        return value < 0 ? -value : value;
    }

    private static double least(double first, double second) {
        return first < second ? first : second;
    }
}
