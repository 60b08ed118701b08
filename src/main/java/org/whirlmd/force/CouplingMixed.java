package org.whirlmd.force;

import org.whirlmd.neighbor.Couples;

/** Adds to the force columns of both atoms of one of the {@link Couples}, or only its own if the partner is negative. */
public final class CouplingMixed {
    private CouplingMixed() {}

    /** Adds a force to the own atom, and its opposite to the partner. */
    public static void push(int slot, int partner, float x, float y, float z, float[] forces, int stride) {
        forces[slot] += x;
        forces[stride + slot] += y;
        forces[2 * stride + slot] += z;
        if (partner >= 0) {
            forces[partner] -= x;
            forces[stride + partner] -= y;
            forces[2 * stride + partner] -= z;
        }
    }

    /** Gives each half of a value, in the column that begins at an index. */
    public static void share(int slot, int partner, float value, float[] forces, int column) {
        forces[column + slot] += 0.5f * value;
        if (partner >= 0) {
            forces[column + partner] += 0.5f * value;
        }
    }

    /** The same for the virial of a separation and F / r, in the six columns from an index on. */
    public static void shareVirial(
            int slot, int partner, float push, float x, float y, float z, float[] forces, int first, int stride) {
        share(slot, partner, push * x * x, forces, first);
        share(slot, partner, push * y * y, forces, first + stride);
        share(slot, partner, push * z * z, forces, first + 2 * stride);
        share(slot, partner, push * x * y, forces, first + 3 * stride);
        share(slot, partner, push * x * z, forces, first + 4 * stride);
        share(slot, partner, push * y * z, forces, first + 5 * stride);
    }
}
