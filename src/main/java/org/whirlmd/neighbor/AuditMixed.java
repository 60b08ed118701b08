package org.whirlmd.neighbor;

import static org.whirlmd.neighbor.Frame.CELLS;
import static org.whirlmd.neighbor.Frame.FROM_ANCHORS;
import static org.whirlmd.neighbor.Frame.STENCIL;

/**
 * The kernel bodies that tell whether lists still have every pair within the cutoff, once atoms have moved more than half
 * the skin. Only a pair with such a <i>stray</i> can be missing. In a large system the first strays are a few in a million,
 * and it takes half as long again until one has really met an atom that it does not list. The box must not be thin.
 */
public final class AuditMixed {
    /** How many threads share the search around a stray. */
    public static final int SEARCHERS = 128;

    private AuditMixed() {}

    /**
     * 0 for an atom that has moved less than half the skin, 1 for a stray, and 2 if it has moved the whole skin, beyond which
     * a search might miss its partners.
     *
     * @param half where the current sites begin
     */
    public static int strayed(
            int slot, int[] anchors, @Fixed int[] sites, int half, double[] frame, int[] grid, int stride) {
        float moved2 = squared(
                moved(0, slot, anchors, sites, half, grid, stride),
                moved(1, slot, anchors, sites, half, grid, stride),
                moved(2, slot, anchors, sites, half, grid, stride),
                frame);
        float limit2 = (float) frame[Frame.STALE_MOVE2];
        return (moved2 < limit2 ? 0 : 1) + (moved2 < 4 * limit2 ? 0 : 1);
    }

    /**
     * One searcher's count of the atoms that are within the cutoff of a stray but may not be in its list. Of such a pair the
     * atom that has moved further finds the other, whose anchor is then within a list radius of where it is now.
     */
    public static int missed(
            int stray,
            int searcher,
            int[] anchors,
            int[] starts,
            @Fixed int[] sites,
            int half,
            double[] frame,
            int[] grid,
            int stride) {
        int thenX = anchors[stray], thenY = anchors[stride + stray], thenZ = anchors[2 * stride + stray];
        int nowX = thenX + moved(0, stray, anchors, sites, half, grid, stride);
        int nowY = thenY + moved(1, stray, anchors, sites, half, grid, stride);
        int nowZ = thenZ + moved(2, stray, anchors, sites, half, grid, stride);
        // The radius has a margin for rounding, which the cutoff gets too.
        float cutoff = (float) (Math.sqrt(frame[Frame.RADIUS2]) - frame[Frame.SKIN]);
        float listed = (float) (frame[Frame.CUTOFF] + 2 * Math.sqrt(frame[Frame.STALE_MOVE2]));

        int cellsX = grid[CELLS], cellsY = grid[CELLS + 1], cellsZ = grid[CELLS + 2];
        int firstX = Cells.first(Cells.along(0, nowX, grid), grid[STENCIL], cellsX);
        int firstY = Cells.first(Cells.along(1, nowY, grid), grid[STENCIL + 1], cellsY);
        int firstZ = Cells.first(Cells.along(2, nowZ, grid), grid[STENCIL + 2], cellsZ);
        int endX = firstX + Cells.spanned(grid[STENCIL], cellsX), spanY = Cells.spanned(grid[STENCIL + 1], cellsY);
        int rows = spanY * Cells.spanned(grid[STENCIL + 2], cellsZ), missed = 0;
        int perRow = Math.max(1, SEARCHERS / rows);
        for (int row = searcher / perRow; row < rows; row += SEARCHERS) {
            int z = row / spanY, y = row - z * spanY;
            int cell = (Cells.wrap(firstZ + z, cellsZ) * cellsY + Cells.wrap(firstY + y, cellsY)) * cellsX;
            // A stretch that wraps around goes on at the beginning of its row.
            int begin = starts[cell], end = starts[cell + cellsX], wraps = endX > cellsX ? 1 : 0;
            int to = starts[cell + endX - wraps * cellsX] + wraps * (end - begin);
            for (int at = starts[cell + firstX] + searcher % perRow; at < to; at += perRow) {
                int other = at - (at < end ? 0 : 1) * (end - begin);
                int x0 = anchors[other], y0 = anchors[stride + other], z0 = anchors[2 * stride + other];
                float then2 = squared(thenX - x0, thenY - y0, thenZ - z0, frame);
                float now2 = squared(
                        nowX - x0 - moved(0, other, anchors, sites, half, grid, stride),
                        nowY - y0 - moved(1, other, anchors, sites, half, grid, stride),
                        nowZ - z0 - moved(2, other, anchors, sites, half, grid, stride),
                        frame);
                missed += (then2 < listed * listed ? 0 : 1) & (now2 < cutoff * cutoff ? 1 : 0);
            }
        }
        return missed;
    }

    /** How far an atom is from its anchor along an axis, in the anchors' units. */
    private static int moved(int axis, int slot, int[] anchors, @Fixed int[] sites, int half, int[] grid, int stride) {
        int shift = grid[Frame.SITE_SHIFT + axis];
        long anchor = (long) anchors[axis * stride + slot] << 32;
        @Fixed int step = sites[half + axis * stride + slot] - (@Fixed int) (anchor >> shift);
        return Cells.anchor((long) step << shift);
    }

    private static float squared(int apartX, int apartY, int apartZ, double[] frame) {
        float a = (float) apartX, b = (float) apartY, c = (float) apartZ;
        float x = (float) frame[FROM_ANCHORS + Frame.XX] * a
                + (float) frame[FROM_ANCHORS + Frame.XY] * b
                + (float) frame[FROM_ANCHORS + Frame.XZ] * c;
        float y = (float) frame[FROM_ANCHORS + Frame.YY] * b + (float) frame[FROM_ANCHORS + Frame.YZ] * c;
        float z = (float) frame[FROM_ANCHORS + Frame.ZZ] * c;
        return x * x + y * y + z * z;
    }
}
