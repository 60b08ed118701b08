package org.whirlmd.force.kspace;

import java.util.Arrays;

/** The innermost loops of a mesh on the host, in plain Java. A subclass has them in SIMD. */
public class MeshLoopsMixed {
    /** How many lines a panel holds side by side. Each of its rows has their real and then their imaginary parts. */
    public static final int PANEL = 32;
    /** How far past its last point a loop may read a field, or write its sums. */
    public static final int SLACK = 32;

    /** Writes a {@link MeshMixed#ROW} of weights or slopes for each of the three offsets from {@code first} on. */
    public void weigh(float[] table, int from, int order, float[] offsets, int first, float[] weights, int at) {
        for (int axis = 0; axis < 3; axis++) {
            for (int point = 0; point < order; point++) {
                weights[at + MeshMixed.ROW * axis + point] =
                        MeshMixed.weight(from, point, offsets[first + axis], table, order);
            }
        }
    }

    /** Adds to a plane the product of a factor, the first row of weights along x and the second along y. */
    public void deposit(float[] plane, int at, int pitch, int order, float[] weights, float factor) {
        for (int y = 0; y < order; y++) {
            float row = factor * weights[MeshMixed.ROW + y];
            for (int x = 0; x < order; x++) {
                plane[at + y * pitch + x] += row * weights[x];
            }
        }
    }

    /** Sums rows of {@code width} numbers over y and z, with the weights that begin at {@code alongY} and {@code alongZ}. */
    public void collect(
            float[] field,
            int at,
            int pitchY,
            int pitchZ,
            int order,
            int width,
            float[] weights,
            int alongY,
            int alongZ,
            float[] sums) {
        Arrays.fill(sums, 0, width, 0);
        for (int z = 0; z < order; z++) {
            for (int y = 0; y < order; y++) {
                float weight = weights[alongZ + z] * weights[alongY + y];
                for (int lane = 0, row = at + z * pitchZ + y * pitchY; lane < width; lane++) {
                    sums[lane] += weight * field[row + lane];
                }
            }
        }
    }

    /** Writes one row of a panel: the sum of {@code radix} rows of another, {@code step} apart, times complex factors. */
    public void combine(float[] in, int from, int step, int radix, float[] factors, int at, float[] out, int to) {
        System.arraycopy(in, from, out, to, 2 * PANEL);
        for (int term = 1; term < radix; term++) {
            float cosine = factors[at + 2 * term], sine = factors[at + 2 * term + 1];
            for (int lane = 0, row = from + term * step; lane < PANEL; lane++) {
                float real = in[row + lane], imaginary = in[row + PANEL + lane];
                out[to + lane] += real * cosine - imaginary * sine;
                out[to + PANEL + lane] += real * sine + imaginary * cosine;
            }
        }
    }
}
