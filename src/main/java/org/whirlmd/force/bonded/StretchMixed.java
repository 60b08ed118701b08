package org.whirlmd.force.bonded;

import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.LinksMixed;

/** The kernel body for an atom's bonds. */
final class StretchMixed {
    /** Within 1% of half the box, a bond is about to jump to another image of its partner. */
    private static final float LONGEST_STEP = (float) (0.99 * (Float.SIZE == Integer.SIZE ? 0x1p31 : 0x1p63));

    private StretchMixed() {}

    /**
     * Adds the forces of the bonds whose count is at {@code links[first]}; see {@link BondedMixed}.
     *
     * @return 0, or a fault in the low bits and above them the rank of its bond
     */
    static int add(
            int slot,
            int first,
            int pitch,
            int[] links,
            float[] values,
            @Fixed int[] sites,
            int half,
            int[] anchors,
            double[] frame,
            int[] grid,
            float[] forces,
            int book,
            int stride,
            int used,
            int features,
            ArithmeticMixed math) {
        float fx = 0, fy = 0, fz = 0;
        int worst = 0, count = links[first];
        for (int rank = 0; rank < count; rank++) {
            int code = links[first + (2 * rank + 1) * pitch], other = links[first + (2 * rank + 2) * pitch];
            float a = LinksMixed.step(0, slot, other, sites, half, anchors, grid, stride, features);
            float b = LinksMixed.step(1, slot, other, sites, half, anchors, grid, stride, features);
            float c = LinksMixed.step(2, slot, other, sites, half, anchors, grid, stride, features);
            float x = LinksMixed.x(a, b, c, frame, features),
                    y = LinksMixed.y(b, c, frame, features),
                    z = LinksMixed.z(c, frame);
            float r2 = BooksMixed.square(x, y, z), push = LawsMixed.bondPush(code, r2, values, used, math);
            fx += push * x;
            fy += push * y;
            fz += push * z;
            int fault = Math.max(
                    LawsMixed.bondFault(code, r2, values, used, math),
                    spans(a, 0, grid, features) | spans(b, 1, grid, features) | spans(c, 2, grid, features));
            worst = fault == 0 ? worst : (rank << BondedTerms.FAULT_BITS) + fault;
            if ((features & Frame.MEASURED) != 0) {
                forces[book] += 0.5f * LawsMixed.bondEnergy(code, r2, values, used, math);
                BooksMixed.addVirial(0.5f * push, x, y, z, x, y, z, book, forces, stride);
            }
        }
        BooksMixed.addForce(fx, fy, fz, forces, slot, stride);
        return worst;
    }

    static int spans(float step, int axis, int[] grid, int features) {
        float size = Math.abs(step);
        if ((features & Frame.THIN) != 0) {
            size *= 1 << grid[Frame.COPY_BITS + axis];
        }
        return size > LONGEST_STEP ? BondedTerms.TOO_LONG : 0;
    }
}
