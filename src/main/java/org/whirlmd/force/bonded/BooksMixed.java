package org.whirlmd.force.bonded;

import org.whirlmd.neighbor.Accounts;

/** What the kernel bodies of bonded terms share: chiefly the books of force, energy and virial. */
final class BooksMixed {
    private BooksMixed() {}

    /** Never zero. */
    static float square(float x, float y, float z) {
        return Math.max(x * x + y * y + z * z, LawsMixed.TINY);
    }

    /** 1 if two slots are the same, else 0. */
    static float same(int slot, int other) {
        return slot == other ? 1f : 0f;
    }

    static void addForce(float x, float y, float z, float[] forces, int slot, int stride) {
        forces[slot] += x;
        forces[stride + slot] += y;
        forces[2 * stride + slot] += z;
    }

    /** Clears the energy at an index, and the virial in the columns after it. */
    static void open(int book, float[] forces, int stride) {
        for (int column = 0; column < Accounts.WIDTH; column++) {
            forces[book + column * stride] = 0;
        }
    }

    /** Adds a share of a separation times a force to the virial in the columns after an energy. */
    static void addVirial(
            float share,
            float x,
            float y,
            float z,
            float fx,
            float fy,
            float fz,
            int book,
            float[] forces,
            int stride) {
        forces[book + stride] += share * x * fx;
        forces[book + 2 * stride] += share * y * fy;
        forces[book + 3 * stride] += share * z * fz;
        forces[book + 4 * stride] += share * x * fy;
        forces[book + 5 * stride] += share * x * fz;
        forces[book + 6 * stride] += share * y * fz;
    }
}
