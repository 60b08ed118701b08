package org.whirlmd.force.kspace;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.analysis.polynomials.PolynomialFunction;
import org.whirlmd.force.ArithmeticMixed;

/**
 * The kernel bodies of a {@link ParticleMesh} that do not depend on how threads share it. Points and waves are numbered
 * with x fastest. A {@code spectrum} has all real parts and then all imaginary ones.
 *
 * <p>The {@code table} begins with the polynomials of the splines and then of their slopes: for each power from the
 * highest, a row with each point's coefficient. Each axis's {@link Splines#filter} follows, and then each axis's roots of
 * unity, exp(-2 pi i j / n), as pairs.
 */
public final class MeshMixed {
    public static final int ROW = 8, SLOPES = ROW * Kspace.MOST_ORDER, FILTERS = 2 * SLOPES;

    private MeshMixed() {}

    public static int tableLength(Counts size) {
        return FILTERS + 3 * size.sum();
    }

    /** Where an axis's roots of unity begin in the table. */
    public static int roots(int axis, int nx, int ny, int nz) {
        return FILTERS + nx + ny + nz + (axis > 0 ? 2 * nx : 0) + (axis > 1 ? 2 * ny : 0);
    }

    public static float[] table(ParticleMesh mesh) {
        Counts size = mesh.size();
        int order = mesh.order();
        float[] table = new float[tableLength(size)];
        List<PolynomialFunction> weights = Splines.weights(order);
        for (int point = 0; point < order; point++) {
            double[] coefficients = Arrays.copyOf(weights.get(point).getCoefficients(), order + 1);
            for (int power = 0; power < order; power++) {
                int at = ROW * (order - 1 - power) + point;
                table[at] = (float) coefficients[power];
                table[SLOPES + at] = (float) ((power + 1) * coefficients[power + 1]);
            }
        }
        for (int axis = 0, at = FILTERS; axis < 3; axis++) {
            int points = size.get(axis), roots = roots(axis, size.x(), size.y(), size.z());
            for (int index = 0; index < points; index++) {
                table[at++] = (float) Splines.filter((double) periods(index, points) / points, order);
                table[roots + 2 * index] = (float) Math.cos(2 * Math.PI * index / points);
                table[roots + 2 * index + 1] = (float) -Math.sin(2 * Math.PI * index / points);
            }
        }
        return table;
    }

    /**
     * An atom's place in mesh spacings. Its stencil begins at the whole part, as moving all stencils alike changes
     * nothing, and the half keeps the middle of an odd one on the nearest point.
     */
    public static double place(double wrapped, int points, int order) {
        return wrapped * points + 0.5 * (order & 1);
    }

    /** The stencil's first point, from 0 to {@code points} whatever the place. */
    public static int first(double place, int points) {
        return Math.max(0, Math.min(points, (int) place));
    }

    /** The argument of the splines. */
    public static float offset(double place) {
        return (float) (place - (int) place - 0.5);
    }

    /** A point's weight, if {@code from} is 0, or its slope, if that is {@link #SLOPES}. */
    public static float weight(int from, int point, float offset, float[] table, int order) {
        float weight = 0;
        for (int row = 0; row < order; row++) {
            weight = weight * offset + table[from + ROW * row + point];
        }
        return weight;
    }

    /** The periods of the wave with an index along an axis. */
    public static int periods(int index, int points) {
        return index - (2 * index > points ? points : 0);
    }

    /** The influence function of the wave with these indices. */
    public static float influence(
            int x,
            int y,
            int z,
            int nx,
            int ny,
            int nz,
            float[] table,
            double[] frame,
            double[] constants,
            ArithmeticMixed math) {
        return table[FILTERS + x]
                * table[FILTERS + nx + y]
                * table[FILTERS + nx + ny + z]
                * WavesMixed.green(periods(x, nx), periods(y, ny), periods(z, nz), frame, constants, math);
    }

    /**
     * Books under one atom its own energy and that of every {@code atoms}-th wave, which makes the sums over atoms right.
     *
     * @param rank the atom's number, from 0
     * @param account the index of its energy among the forces
     */
    public static void book(
            int rank,
            int atoms,
            float charge,
            int account,
            float[] spectrum,
            int nx,
            int ny,
            int nz,
            float[] table,
            float[] forces,
            double[] frame,
            double[] constants,
            int stride,
            ArithmeticMixed math) {
        int points = nx * ny * nz, rounds = (points - rank + atoms - 1) / atoms;
        WavesMixed.open(account, forces, stride);
        for (int round = 0; round < rounds; round++) {
            int wave = rank + round * atoms, row = wave / nx, x = wave - row * nx, z = row / ny, y = row - z * ny;
            float power = spectrum[wave] * spectrum[wave] + spectrum[points + wave] * spectrum[points + wave];
            float energy = 0.5f * power * influence(x, y, z, nx, ny, nz, table, frame, constants, math);
            WavesMixed.book(
                    energy,
                    periods(x, nx),
                    periods(y, ny),
                    periods(z, nz),
                    account,
                    forces,
                    frame,
                    constants,
                    stride,
                    math);
        }
        forces[account] += (float) WavesMixed.own(charge, frame, constants);
    }
}
