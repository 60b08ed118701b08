package org.whirlmd.force;

import static org.whirlmd.neighbor.Frame.FROM_SITES;
import static org.whirlmd.neighbor.Frame.THIN;
import static org.whirlmd.neighbor.Frame.TILTED;
import static org.whirlmd.neighbor.Frame.XX;
import static org.whirlmd.neighbor.Frame.XY;
import static org.whirlmd.neighbor.Frame.XZ;
import static org.whirlmd.neighbor.Frame.YY;
import static org.whirlmd.neighbor.Frame.YZ;
import static org.whirlmd.neighbor.Frame.ZZ;

import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Rows;
import org.whirlmd.neighbor.SitesMixed;

/** What the kernel bodies over a full list share. */
final class SeparationsMixed {
    /** The squared distance given to the entries that pad a row, beyond any cutoff. */
    private static final float PADDING2 = 0x1p60f;
    /** Far below rounding in any units; it keeps 1 / r^2 finite where atoms coincide. */
    static final float LEAST2 = Float.MIN_NORMAL;

    private SeparationsMixed() {}

    /** An atom's site less that of a list entry, whose slot is {@code other}, along an axis. */
    static float step(
            int axis,
            @Fixed int own,
            int entry,
            int other,
            @Fixed int[] sites,
            int half,
            int stride,
            int[] grid,
            int features) {
        @Fixed int step = own - SitesMixed.read(axis, other, sites, half, stride);
        if ((features & THIN) != 0) {
            step -= (@Fixed int) (Rows.copyOffset(entry, axis, grid) >> (64 - Float.SIZE));
        }
        return (float) step;
    }

    /** A separation's components, from its steps along the box's edges. */
    static float x(float a, float b, float c, double[] frame, int features) {
        float x = edge(XX, frame) * a;
        return (features & TILTED) == 0 ? x : x + (edge(XY, frame) * b + edge(XZ, frame) * c);
    }

    static float y(float b, float c, double[] frame, int features) {
        float y = edge(YY, frame) * b;
        return (features & TILTED) == 0 ? y : y + edge(YZ, frame) * c;
    }

    static float z(float c, double[] frame) {
        return edge(ZZ, frame) * c;
    }

    private static float edge(int component, double[] frame) {
        return (float) frame[FROM_SITES + component];
    }

    /** Choosing only between constants keeps branches out of the loops. */
    static float squared(float dx, float dy, float dz, int entry, int self) {
        return squaredAtLeast(dx, dy, dz, entry == self ? PADDING2 : LEAST2);
    }

    /** An absolute value plus a constant cannot be subnormal. NVIDIA's compiler sees that, and saves three instructions in a root. */
    static float squaredAtLeast(float dx, float dy, float dz, float least) {
        return Math.abs(dx * dx + (dy * dy + dz * dz)) + least;
    }

    /** Writes an atom's half of its pairs' energy and virial to the force columns. */
    static void storeHalves(
            float[] out, int at, int pitch, float energy, float xx, float yy, float zz, float xy, float xz, float yz) {
        out[at + Columns.ENERGY * pitch] = 0.5f * energy;
        out[at + Columns.VIRIAL * pitch] = 0.5f * xx;
        out[at + (Columns.VIRIAL + 1) * pitch] = 0.5f * yy;
        out[at + (Columns.VIRIAL + 2) * pitch] = 0.5f * zz;
        out[at + (Columns.VIRIAL + 3) * pitch] = 0.5f * xy;
        out[at + (Columns.VIRIAL + 4) * pitch] = 0.5f * xz;
        out[at + (Columns.VIRIAL + 5) * pitch] = 0.5f * yz;
    }
}
