package org.whirlmd.neighbor;

import static org.whirlmd.neighbor.Columns.VELOCITY;
import static org.whirlmd.neighbor.Frame.FROM_ANCHORS;
import static org.whirlmd.neighbor.Frame.HIGHEST;
import static org.whirlmd.neighbor.Frame.LOWEST;
import static org.whirlmd.neighbor.Frame.SITE_SHIFT;
import static org.whirlmd.neighbor.Frame.STALE_MOVE2;
import static org.whirlmd.neighbor.Frame.TOP_SPEED2;
import static org.whirlmd.neighbor.Frame.XX;
import static org.whirlmd.neighbor.Frame.XY;
import static org.whirlmd.neighbor.Frame.XZ;
import static org.whirlmd.neighbor.Frame.YY;
import static org.whirlmd.neighbor.Frame.YZ;
import static org.whirlmd.neighbor.Frame.ZZ;

/** The kernel body that keeps an atom's site, which its neighbours read, in step with its position. */
public final class SitesMixed {
    private SitesMixed() {}

    /**
     * Writes the site of the atom in a slot to {@code sites[at]}, {@code sites[at + pitch]} and so on.
     *
     * @return the {@link Verdict} on the atom's move since its anchor was dropped
     */
    public static int follow(
            int slot,
            double[] motion,
            int[] anchors,
            double[] frame,
            int[] grid,
            @Fixed int[] sites,
            int at,
            int pitch,
            int stride) {
        double x = motion[slot], y = motion[stride + slot], z = motion[2 * stride + slot];
        double a = Cells.fractionX(x, y, z, frame), b = Cells.fractionY(y, z, frame), c = Cells.fractionZ(z, frame);
        long fixedA = Cells.fixedPoint(a), fixedB = Cells.fixedPoint(b), fixedC = Cells.fixedPoint(c);

        double movedA = Cells.anchor(fixedA) - anchors[slot];
        double movedB = Cells.anchor(fixedB) - anchors[stride + slot];
        double movedC = Cells.anchor(fixedC) - anchors[2 * stride + slot];
        double dx = frame[FROM_ANCHORS + XX] * movedA
                + frame[FROM_ANCHORS + XY] * movedB
                + frame[FROM_ANCHORS + XZ] * movedC;
        double dy = frame[FROM_ANCHORS + YY] * movedB + frame[FROM_ANCHORS + YZ] * movedC;
        double dz = frame[FROM_ANCHORS + ZZ] * movedC;
        double vx = motion[VELOCITY * stride + slot];
        double vy = motion[(VELOCITY + 1) * stride + slot];
        double vz = motion[(VELOCITY + 2) * stride + slot];
        int near = below(dx * dx + dy * dy + dz * dz, frame[STALE_MOVE2]);
        int sound = below(vx * vx + vy * vy + vz * vz, frame[TOP_SPEED2])
                & inside(a, 0, frame)
                & inside(b, 1, frame)
                & inside(c, 2, frame);

        sites[at] = (@Fixed int) (fixedA >> grid[SITE_SHIFT]);
        sites[at + pitch] = (@Fixed int) (fixedB >> grid[SITE_SHIFT + 1]);
        sites[at + 2 * pitch] = (@Fixed int) (fixedC >> grid[SITE_SHIFT + 2]);
        return (1 - near) * Verdict.STALE + (1 - sound) * Verdict.TROUBLE;
    }

    /** The site of the atom in a slot along an axis, if the current sites begin at {@code half}. */
    public static @Fixed int read(int axis, int slot, @Fixed int[] sites, int half, int stride) {
        // Counting from y keeps the constants small enough to be part of a load for twice as many atoms.
        return sites[(int) Indices.sum(half + stride, slot, (axis - 1) * stride)];
    }

    private static int inside(double fraction, int axis, double[] frame) {
        return below(frame[LOWEST + axis], fraction) & below(fraction, frame[HIGHEST + axis]);
    }

    /** 1 or 0, and 0 for a NaN. */
    private static int below(double value, double limit) {
        return value < limit ? 1 : 0;
    }
}
