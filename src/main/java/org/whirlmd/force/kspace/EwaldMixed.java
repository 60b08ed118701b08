package org.whirlmd.force.kspace;

import org.whirlmd.force.ArithmeticMixed;
import org.whirlmd.neighbor.Accounts;
import org.whirlmd.neighbor.Frame;

/**
 * The kernel bodies of an {@link EwaldSum}, in the order in which they run. The {@code phases} have a column for the
 * charge and then, for each axis and each number of periods from 0, one for the cosine and one for the sine.
 */
public final class EwaldMixed {
    /** Offsets in the table of waves, after the most periods along each axis. */
    public static final int WAVES = 3, PERIODS = 4;

    private EwaldMixed() {}

    /** Writes an atom's phases along one axis. */
    public static void phase(
            int axis,
            int slot,
            float charge,
            double wrapped,
            int[] table,
            float[] phases,
            int stride,
            ArithmeticMixed math) {
        // From half the angle, as a device's sine is only for angles up to pi.
        double turned = 0.5 - wrapped;
        float halfSine = math.sin((float) (Math.PI * wrapped));
        float halfCosine = (turned < 0 ? -1 : 1) * math.sin((float) (Math.PI * (turned < 0 ? -turned : turned)));
        float stepCosine = halfCosine * halfCosine - halfSine * halfSine, stepSine = 2 * halfSine * halfCosine;
        float cosine = 1, sine = 0;
        phases[slot] = charge;
        for (int periods = 0; periods < table[axis] + 1; periods++) {
            int at = column(axis, periods, table) * stride + slot;
            phases[at] = cosine;
            phases[at + stride] = sine;
            float next = cosine * stepCosine - sine * stepSine;
            sine = sine * stepCosine + cosine * stepSine;
            cosine = next;
        }
    }

    /** Sums q exp(i k r) for one wave over every {@code parts}-th slot. */
    public static void sum(
            int wave, int part, int parts, int slots, int[] table, float[] phases, double[] sums, int stride) {
        int a = table[PERIODS + 3 * wave], b = table[PERIODS + 3 * wave + 1], c = table[PERIODS + 3 * wave + 2];
        int x = column(0, a, table) * stride, y = column(1, b, table) * stride, z = column(2, c, table) * stride;
        double real = 0, imaginary = 0;
        for (int round = 0; round < (slots - part + parts - 1) / parts; round++) {
            int slot = part + round * parts;
            real += projection(phases[slot], 0, slot, x, y, z, b, c, phases, stride);
            imaginary += projection(0, phases[slot], slot, x, y, z, b, c, phases, stride);
        }
        sums[2 * (wave * parts + part)] = real;
        sums[2 * (wave * parts + part) + 1] = imaginary;
    }

    /** Turns a wave's sums into the amplitude of the potential of it and its opposite. */
    public static void weigh(
            int wave,
            int parts,
            int[] table,
            double[] sums,
            float[] amplitudes,
            double[] frame,
            double[] constants,
            ArithmeticMixed math) {
        int at = PERIODS + 3 * wave;
        float weight = 2 * WavesMixed.green(table[at], table[at + 1], table[at + 2], frame, constants, math);
        double real = 0, imaginary = 0;
        for (int part = 0; part < parts; part++) {
            real += sums[2 * (wave * parts + part)];
            imaginary += sums[2 * (wave * parts + part) + 1];
        }
        amplitudes[2 * wave] = weight * (float) real;
        amplitudes[2 * wave + 1] = weight * (float) imaginary;
    }

    /** Writes a wave's row of the energy and virial that a unit charge has where the wave's potential is 1. */
    public static void rate(
            int wave, int[] table, float[] rates, double[] frame, double[] constants, ArithmeticMixed math) {
        int at = PERIODS + 3 * wave, row = Accounts.WIDTH * wave;
        WavesMixed.open(row, rates, 1);
        WavesMixed.book(0.5f, table[at], table[at + 1], table[at + 2], row, rates, frame, constants, 1, math);
    }

    /** Adds an atom's force and, if measured, writes its energy and virial from a column on. */
    public static void gather(
            int slot,
            int[] table,
            float[] phases,
            float[] amplitudes,
            float[] forces,
            double[] frame,
            double[] constants,
            int stride,
            int column,
            int features,
            ArithmeticMixed math) {
        float charge = phases[slot], alongA = 0, alongB = 0, alongC = 0;
        int account = column * stride + slot;
        if ((features & Frame.MEASURED) != 0) {
            WavesMixed.open(account, forces, stride);
        }
        for (int wave = 0; wave < table[WAVES]; wave++) {
            int a = table[PERIODS + 3 * wave], b = table[PERIODS + 3 * wave + 1], c = table[PERIODS + 3 * wave + 2];
            int x = column(0, a, table) * stride, y = column(1, b, table) * stride, z = column(2, c, table) * stride;
            float real = amplitudes[2 * wave], imaginary = amplitudes[2 * wave + 1];
            float slope = projection(imaginary, -real, slot, x, y, z, b, c, phases, stride);
            alongA += a * slope;
            alongB += b * slope;
            alongC += c * slope;
            if ((features & Frame.MEASURED) != 0) {
                float energy = 0.5f * charge * projection(real, imaginary, slot, x, y, z, b, c, phases, stride);
                WavesMixed.book(energy, a, b, c, account, forces, frame, constants, stride, math);
            }
        }
        WavesMixed.push(slot, WavesMixed.TURN * charge, alongA, alongB, alongC, forces, frame, constants, stride);
        if ((features & Frame.MEASURED) != 0) {
            forces[account] += (float) WavesMixed.own(charge, frame, constants);
        }
    }

    /** {@code ofCosine} cos(k r) + {@code ofSine} sin(k r), from the columns that begin at x, y and z. */
    private static float projection(
            float ofCosine, float ofSine, int slot, int x, int y, int z, int b, int c, float[] phases, int stride) {
        float cosineX = phases[x + slot], sineX = phases[x + stride + slot];
        float cosineY = phases[y + slot], sineY = (b < 0 ? -1 : 1) * phases[y + stride + slot];
        float cosineZ = phases[z + slot], sineZ = (c < 0 ? -1 : 1) * phases[z + stride + slot];
        float cosine = cosineX * cosineY - sineX * sineY, sine = sineX * cosineY + cosineX * sineY;
        return ofCosine * (cosine * cosineZ - sine * sineZ) + ofSine * (sine * cosineZ + cosine * sineZ);
    }

    /** The column of an axis's cosines for so many periods, of either sign. */
    public static int column(int axis, int periods, int[] table) {
        int before = (axis > 0 ? 1 : 0) * (table[0] + 1) + (axis > 1 ? 1 : 0) * (table[1] + 1);
        return 1 + 2 * (before + (periods < 0 ? -periods : periods));
    }
}
