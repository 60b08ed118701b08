package org.whirlmd.dynamics;

import static org.whirlmd.neighbor.Columns.ENERGY;
import static org.whirlmd.neighbor.Columns.GROUPS;
import static org.whirlmd.neighbor.Columns.TYPE;
import static org.whirlmd.neighbor.Columns.VELOCITY;
import static org.whirlmd.neighbor.Frame.BY_TYPE;
import static org.whirlmd.neighbor.Frame.MASS;

/** The kernel body that adds up, in double, what thermodynamic output needs. */
public final class SumsMixed {
    private SumsMixed() {}

    /**
     * Sums the owned atoms in the slots {@code first}, {@code first + step}, ... below {@code end}. The energy, the virial and then the
     * tensor m v v go to {@code sums[at]}, {@code sums[at + pitch]} and so on.
     */
    public static void add(
            int first,
            int end,
            int step,
            double[] motion,
            int[] tags,
            float[] forces,
            double[] frame,
            double[] sums,
            int at,
            int pitch,
            int stride) {
        double energy = 0, wxx = 0, wyy = 0, wzz = 0, wxy = 0, wxz = 0, wyz = 0;
        double kxx = 0, kyy = 0, kzz = 0, kxy = 0, kxz = 0, kyz = 0;
        for (int slot = first; slot < end; slot += step) {
            if (tags[GROUPS * stride + slot] != 0) {
                int share = ENERGY * stride + slot;
                energy += forces[share];
                wxx += forces[share + stride];
                wyy += forces[share + 2 * stride];
                wzz += forces[share + 3 * stride];
                wxy += forces[share + 4 * stride];
                wxz += forces[share + 5 * stride];
                wyz += forces[share + 6 * stride];
                double mass = frame[BY_TYPE + 2 * tags[TYPE * stride + slot] + MASS];
                double vx = motion[VELOCITY * stride + slot];
                double vy = motion[(VELOCITY + 1) * stride + slot];
                double vz = motion[(VELOCITY + 2) * stride + slot];
                kxx += mass * vx * vx;
                kyy += mass * vy * vy;
                kzz += mass * vz * vz;
                kxy += mass * vx * vy;
                kxz += mass * vx * vz;
                kyz += mass * vy * vz;
            }
        }
        sums[at] = energy;
        sums[at + pitch] = wxx;
        sums[at + 2 * pitch] = wyy;
        sums[at + 3 * pitch] = wzz;
        sums[at + 4 * pitch] = wxy;
        sums[at + 5 * pitch] = wxz;
        sums[at + 6 * pitch] = wyz;
        sums[at + 7 * pitch] = kxx;
        sums[at + 8 * pitch] = kyy;
        sums[at + 9 * pitch] = kzz;
        sums[at + 10 * pitch] = kxy;
        sums[at + 11 * pitch] = kxz;
        sums[at + 12 * pitch] = kyz;
    }
}
