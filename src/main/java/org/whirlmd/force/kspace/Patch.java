package org.whirlmd.force.kspace;

import java.util.BitSet;
import java.util.function.IntFunction;

/**
 * A brick of a mesh's points, which may wrap around its faces but holds no point twice.
 *
 * @hidden
 */
public record Patch(Counts first, Counts extent) {
    public static final Patch EMPTY = new Patch(Counts.NONE, Counts.NONE);

    static Patch whole(Counts size) {
        return new Patch(Counts.NONE, size);
    }

    /**
     * The least that holds some points along each axis, and so many before and after each. An axis that it fills begins
     * at zero.
     */
    static Patch around(IntFunction<BitSet> points, int before, int after, Counts size) {
        int[] first = new int[3], extent = new int[3];
        for (int axis = 0; axis < 3; axis++) {
            int[] held = points.apply(axis).stream().toArray();
            int length = size.get(axis);
            extent[axis] = length;
            for (int index = 0; index < held.length; index++) {
                int last = index == 0 ? held[held.length - 1] : held[index - 1] + length;
                if (last - held[index] + 1 + before + after < extent[axis]) {
                    first[axis] = Math.floorMod(held[index] - before, length);
                    extent[axis] = last - held[index] + 1 + before + after;
                }
            }
        }
        return new Patch(Counts.of(axis -> first[axis]), Counts.of(axis -> extent[axis]));
    }

    /** The points in one of its planes across z. */
    public int area() {
        return extent.x() * extent.y();
    }

    /** Which of its planes one of the mesh's so many is, or -1. */
    int plane(int z, int planes) {
        int plane = Math.floorMod(z - first.z(), planes);
        return plane < extent.z() ? plane : -1;
    }
}
