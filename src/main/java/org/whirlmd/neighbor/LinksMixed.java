package org.whirlmd.neighbor;

import static org.whirlmd.neighbor.Frame.FROM_SITES;

/**
 * The kernel bodies that go from an atom to a partner that it is bonded to, in a {@link Frame#LINKED} job. Take the
 * {@link #step} along each axis, and pass the three to {@link #x}, {@link #y} and {@link #z}.
 */
public final class LinksMixed {
    private LinksMixed() {}

    /** The slot of the atom with an index in the model. */
    public static int slotOf(int origin, int[] tags, int stride) {
        return tags[Columns.SLOT_OF * stride + origin];
    }

    /**
     * The site of the atom in one slot less that of the nearest image of another. In a thin box this is the image that
     * was nearest at the last list build, which is the one that {@link Omissions} left out.
     *
     * @param half where the current sites begin
     */
    public static float step(
            int axis,
            int slot,
            int other,
            @Fixed int[] sites,
            int half,
            int[] anchors,
            int[] grid,
            int stride,
            int features) {
        int own = half + site(axis, slot, stride, features), partner = half + site(axis, other, stride, features);
        @Fixed int step = sites[own] - sites[partner];
        if ((features & Frame.THIN) != 0) {
            int apart = anchors[axis * stride + slot] - anchors[axis * stride + other];
            step -= (@Fixed int) Rows.wholeBoxes(apart, axis, grid) << (Float.SIZE - Integer.SIZE);
        }
        return (float) step;
    }

    public static float x(float a, float b, float c, double[] frame, int features) {
        float x = (float) frame[FROM_SITES + Frame.XX] * a;
        if ((features & Frame.TILTED) != 0) {
            x += (float) frame[FROM_SITES + Frame.XY] * b + (float) frame[FROM_SITES + Frame.XZ] * c;
        }
        return x;
    }

    public static float y(float b, float c, double[] frame, int features) {
        float y = (float) frame[FROM_SITES + Frame.YY] * b;
        if ((features & Frame.TILTED) != 0) {
            y += (float) frame[FROM_SITES + Frame.YZ] * c;
        }
        return y;
    }

    public static float z(float c, double[] frame) {
        return (float) frame[FROM_SITES + Frame.ZZ] * c;
    }

    /** Where one coordinate of a slot's site lies in a half of the sites. */
    public static int site(int axis, int slot, int stride, int features) {
        return (features & Frame.CLUSTERED) == 0 ? axis * stride + slot : slot + 3 * (slot & -4) + 4 * axis;
    }
}
