package org.whirlmd.force.kspace;

import static org.whirlmd.neighbor.Frame.INVERSE;
import static org.whirlmd.neighbor.Frame.XX;
import static org.whirlmd.neighbor.Frame.XY;
import static org.whirlmd.neighbor.Frame.XZ;
import static org.whirlmd.neighbor.Frame.YY;
import static org.whirlmd.neighbor.Frame.YZ;
import static org.whirlmd.neighbor.Frame.ZZ;

import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.neighbor.Accounts;
import org.whirlmd.neighbor.BadgesMixed;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.LinksMixed;

/**
 * The kernel bodies that all sums over waves share. Atoms are at fractions of the box and waves have whole numbers of
 * periods a, b and c along its edges, so only {@link #green} and the last conversions see the box, which may change in
 * every step. With S the sum of q exp(i k r), the energy is the sum over all waves of green(k) |S|^2 / 2.
 */
public final class WavesMixed {
    public static final float TURN = (float) (2 * Math.PI);

    private WavesMixed() {}

    /** A site's coordinate along an edge. The anchor has the leading bits that a site in a huge box drops. */
    public static double fraction(
            int axis,
            int slot,
            @Fixed int[] sites,
            int half,
            int[] anchors,
            double[] frame,
            int[] grid,
            int stride,
            int features) {
        int anchor = anchors[axis * stride + slot];
        @Fixed int site = sites[half + LinksMixed.site(axis, slot, stride, features)];
        @Fixed int moved = site - ((@Fixed int) anchor << (Integer.SIZE - grid[Frame.SITE_SHIFT + axis]));
        return anchor * frame[Frame.ANCHOR_SCALES + axis] + (double) moved * frame[Frame.SITE_SCALES + axis];
    }

    /** The same as a fraction of the period, from 0 to 1. */
    public static double wrapped(int axis, double fraction, double[] constants) {
        double turns = fraction * (axis == 2 ? constants[Splitting.SQUEEZE] : 1);
        double rest = turns - (int) turns;
        return rest + (rest < 0 ? 1 : 0);
    }

    /** A badge's charge, in units of the largest. */
    public static float charge(int slot, @Fixed int[] sites, int[] grid) {
        return BadgesMixed.units(BadgesMixed.at(slot, sites, grid), grid) * (1f / (1L << (Float.SIZE - 2)));
    }

    /** exp(-k^2) / k^2, with k in units of 2 alpha; 0 for the constant wave. */
    public static float green(int a, int b, int c, double[] frame, double[] constants, ArithmeticMixed math) {
        float x = x(a, frame, constants), y = y(a, b, frame, constants), z = z(a, b, c, frame, constants);
        float length2 = x * x + y * y + z * z;
        float any = length2 > 0 ? 1 : 0;
        return any * math.exp(-length2) * math.reciprocal(length2 + (1 - any));
    }

    /** A wave's virial over its energy, for a component in the order xx, yy, zz, xy, xz, yz. */
    static float virial(int component, int a, int b, int c, double[] frame, double[] constants, ArithmeticMixed math) {
        float x = x(a, frame, constants), y = y(a, b, frame, constants), z = z(a, b, c, frame, constants);
        float length2 = x * x + y * y + z * z;
        float first = component == YY ? y : component == YZ ? y : component == ZZ ? z : x;
        float second = component == XX ? x : component == YY ? y : component == XY ? y : z;
        return (component < XY ? 1 : 0) - 2 * (1 + math.reciprocal(length2 + (length2 > 0 ? 0 : 1))) * first * second;
    }

    /** Adds the force on a charge, given the derivatives of the potential by the three wrapped fractions. */
    public static void push(
            int slot,
            float charge,
            float a,
            float b,
            float c,
            float[] forces,
            double[] frame,
            double[] constants,
            int stride) {
        double scale = -scale(frame, constants);
        forces[slot] += charge * (float) (scale * frame[INVERSE + XX]) * a;
        forces[stride + slot] +=
                charge * ((float) (scale * frame[INVERSE + XY]) * a + (float) (scale * frame[INVERSE + YY]) * b);
        forces[2 * stride + slot] += charge
                * ((float) (scale * frame[INVERSE + XZ]) * a
                        + (float) (scale * frame[INVERSE + YZ]) * b
                        + (float) (scale * frame[INVERSE + ZZ] * constants[Splitting.SQUEEZE]) * c);
    }

    /** Clears the energy at {@code forces[at]}, and the virial in the next columns. */
    static void open(int at, float[] forces, int stride) {
        for (int column = 0; column < Accounts.WIDTH; column++) {
            forces[at + column * stride] = 0;
        }
    }

    /** Adds a part of one wave's energy, and the virial that goes with it. */
    static void book(
            float energy,
            int a,
            int b,
            int c,
            int at,
            float[] forces,
            double[] frame,
            double[] constants,
            int stride,
            ArithmeticMixed math) {
        float scaled = energy * (float) scale(frame, constants);
        forces[at] += scaled;
        for (int component = 0; component < 6; component++) {
            forces[at + (1 + component) * stride] += scaled * virial(component, a, b, c, frame, constants, math);
        }
    }

    /** A charge's energy with its own cloud, and with the uniform background that cancels a net charge. */
    public static double own(double charge, double[] frame, double[] constants) {
        return charge
                * (-charge * constants[Splitting.SELF] - 0.5 * constants[Splitting.NET] * scale(frame, constants));
    }

    /** The energy that one unit of {@link #green} stands for. */
    static double scale(double[] frame, double[] constants) {
        return constants[Splitting.ENERGY] * frame[INVERSE + XX] * frame[INVERSE + YY] * frame[INVERSE + ZZ];
    }

    private static float x(int a, double[] frame, double[] constants) {
        return a * reciprocal(XX, frame, constants);
    }

    private static float y(int a, int b, double[] frame, double[] constants) {
        return a * reciprocal(XY, frame, constants) + b * reciprocal(YY, frame, constants);
    }

    private static float z(int a, int b, int c, double[] frame, double[] constants) {
        return a * reciprocal(XZ, frame, constants)
                + b * reciprocal(YZ, frame, constants)
                + c * reciprocal(ZZ, frame, constants) * (float) constants[Splitting.SQUEEZE];
    }

    private static float reciprocal(int element, double[] frame, double[] constants) {
        return (float) (constants[Splitting.WAVE] * frame[INVERSE + element]);
    }
}
