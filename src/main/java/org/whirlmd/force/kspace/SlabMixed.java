package org.whirlmd.force.kspace;

import org.whirlmd.neighbor.Frame;

/**
 * The kernel bodies of a {@link SlabCorrection}, with the terms for a net charge of Ballenegger, Arnold and Cerda,
 * J. Chem. Phys. 131, 094107 (2009). Heights are fractions of the box. The {@code moments} are pairs of partial sums, of
 * q z and of q z^2.
 */
public final class SlabMixed {
    private SlabMixed() {}

    public static void clear(int part, double[] moments) {
        moments[2 * part] = 0;
        moments[2 * part + 1] = 0;
    }

    public static void count(int part, double charge, double height, double[] moments) {
        moments[2 * part] += charge * height;
        moments[2 * part + 1] += charge * height * height;
    }

    /** The sum of one of the two moments over some parts. */
    public static double total(int moment, int first, int parts, double[] moments) {
        double total = 0;
        for (int part = 0; part < parts; part++) {
            total += moments[2 * (first + part) + moment];
        }
        return total;
    }

    /** Adds an atom's force and, if measured, its energy. */
    public static void correct(
            int slot,
            double charge,
            double height,
            double dipole,
            double spread,
            float[] forces,
            double[] frame,
            double[] constants,
            int stride,
            int column,
            int features) {
        double slope = 2 * charge * (dipole - constants[Splitting.NET] * height) * scale(frame, constants);
        forces[2 * stride + slot] -= (float) (slope * frame[Frame.INVERSE + Frame.ZZ]);
        if ((features & Frame.MEASURED) != 0) {
            forces[column * stride + slot] += (float) energy(charge, height, dipole, spread, frame, constants);
        }
    }

    static double energy(
            double charge, double height, double dipole, double spread, double[] frame, double[] constants) {
        double net = constants[Splitting.NET], squeeze = constants[Splitting.SQUEEZE];
        return scale(frame, constants)
                * charge
                * (height * dipole - 0.5 * (spread + net * height * height) - net / (12 * squeeze * squeeze));
    }

    private static double scale(double[] frame, double[] constants) {
        return constants[Splitting.DIPOLE]
                * frame[Frame.INVERSE + Frame.XX]
                * frame[Frame.INVERSE + Frame.YY]
                * frame[Frame.EDGES + Frame.ZZ];
    }
}
