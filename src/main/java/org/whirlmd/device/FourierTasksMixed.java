package org.whirlmd.device;

import static org.whirlmd.device.Control.BLOCK;
import static org.whirlmd.device.StencilTasksMixed.NARROW;
import static org.whirlmd.force.kspace.MeshMixed.periods;

import org.whirlmd.force.kspace.MeshMixed;
import org.whirlmd.force.kspace.ParticleMesh;
import org.whirlmd.force.kspace.WavesMixed;
import org.whirlmd.neighbor.Frame;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/**
 * The six passes from a mesh of charges to its fields. Each transforms the fastest axis of complex numbers and makes it
 * the slowest, so three restore the order. The first reads the fixed-point charges and the third writes their spectrum.
 * The fourth reads that times the influence function, conjugated so that forward transforms invert it, with two fields
 * in each complex mesh. The last leaves each point's fields side by side.
 */
final class FourierTasksMixed {
    static final int CHARGES = 0, TO_SPECTRUM = 2, FROM_SPECTRUM = 3, PASSES = 6;

    private FourierTasksMixed() {}

    /**
     * One pass, in which a block takes {@code panel} lines. A line of n = radix m numbers takes m transforms of length
     * radix and then radix of length m, each as plain sums, which needs no more barriers however n factors.
     *
     * @param room local memory for the roots of unity and two copies of the panel
     */
    static void transformLines(
            KernelContext context,
            IntArray narrow,
            LongArray wide,
            float[] scales,
            float[] spectrum,
            FloatArray in,
            FloatArray out,
            float[] table,
            double[] frame,
            double[] constants,
            IntArray control,
            int[] seat,
            int nx,
            int ny,
            int nz,
            int fields,
            int pass,
            int panel,
            int radix,
            int room) {
        int slot = Orders.slot(seat);
        float[] local = context.allocateFloatLocalArray(room);
        int axis = pass % 3, n = StencilTasksMixed.along(axis, nx, ny, nz), m = n / radix;
        int lines = numbers(pass, nx * ny * nz, fields) / n, threads = threads(n, panel);
        // An odd pitch keeps the lines in different banks.
        int pitch = n | 1, imaginary = pitch * panel, before = 2 * n, between = before + 2 * imaginary;
        int thread = context.localIdx, first = context.groupIdx * panel;
        int count = Math.min(panel, lines * Orders.unlessStopped(control, slot, Control.FORCES) - first);
        // Not a constant, or TornadoVM would unroll the loops over rounds, which only makes compiling slow.
        int rounds = (count > 0 ? 1 : 0) * ((n * panel + threads - 1) / threads);
        for (int round = 0; round < (2 * n + threads - 1) / threads; round++) {
            int at = round * threads + thread;
            if (at < 2 * n) {
                local[at] = table[MeshMixed.roots(axis, nx, ny, nz) + at];
            }
        }
        for (int round = 0; round < rounds; round++) {
            int item = round * threads + thread,
                    line = item / n,
                    at = before + line * pitch + item % n,
                    index = first * n + item;
            if (line < count) {
                float re = read(
                        0, index, narrow, wide, scales, spectrum, in, table, frame, constants, nx, ny, nz, fields,
                        pass);
                float im = read(
                        1, index, narrow, wide, scales, spectrum, in, table, frame, constants, nx, ny, nz, fields,
                        pass);
                local[at] = re;
                local[at + imaginary] = im;
                release(index, re, narrow, wide, scales, frame, control, slot, pass);
            }
        }
        context.localBarrier();
        for (int round = 0; round < rounds; round++) {
            int item = round * threads + thread, line = item % panel, k = item / panel;
            if (k < (line < count ? n : 0)) {
                int from = before + line * pitch + k / radix, turn = k % radix * m, root = 0;
                float re = local[from], im = local[from + imaginary];
                for (int term = 1; term < radix; term++) {
                    root = turned(root, turn, n);
                    float x = local[from + term * m], y = local[from + term * m + imaginary];
                    re += x * local[2 * root] - y * local[2 * root + 1];
                    im += x * local[2 * root + 1] + y * local[2 * root];
                }
                local[between + line * pitch + k] = re;
                local[between + line * pitch + k + imaginary] = im;
            }
        }
        context.localBarrier();
        for (int round = 0; round < rounds; round++) {
            int item = round * threads + thread, line = item % panel, k = item / panel;
            if (k < (line < count ? n : 0)) {
                int from = between + line * pitch + k % radix, root = 0;
                float re = local[from], im = local[from + imaginary];
                for (int term = 1; term < m; term++) {
                    root = turned(root, k, n);
                    float x = local[from + term * radix], y = local[from + term * radix + imaginary];
                    re += x * local[2 * root] - y * local[2 * root + 1];
                    im += x * local[2 * root + 1] + y * local[2 * root];
                }
                write(k * lines + first + line, re, im, spectrum, out, nx * ny * nz, pass);
            }
        }
    }

    /** Before a library's transform: the input of the first or the fourth pass, as plain complex numbers. */
    static void stageLines(
            IntArray narrow,
            LongArray wide,
            float[] scales,
            float[] spectrum,
            FloatArray out,
            float[] table,
            double[] frame,
            double[] constants,
            IntArray control,
            int[] seat,
            int nx,
            int ny,
            int nz,
            int fields,
            int pass,
            int blocks) {
        int slot = Orders.slot(seat);
        for (@Parallel int index = 0; index < blocks * BLOCK; index++) {
            if (index < numbers(pass, nx * ny * nz, fields) * Orders.unlessStopped(control, slot, Control.FORCES)) {
                float re = read(
                        0, index, narrow, wide, scales, spectrum, out, table, frame, constants, nx, ny, nz, fields,
                        pass);
                float im = read(
                        1, index, narrow, wide, scales, spectrum, out, table, frame, constants, nx, ny, nz, fields,
                        pass);
                out.set(2 * index, re);
                out.set(2 * index + 1, im);
                release(index, re, narrow, wide, scales, frame, control, slot, pass);
            }
        }
    }

    /** After a library's transform of lines of length n: makes their axis the slowest. */
    static void turnLines(
            FloatArray in, float[] spectrum, FloatArray out, int points, int n, int lines, int pass, int blocks) {
        for (@Parallel int index = 0; index < blocks * BLOCK; index++) {
            if (index < n * lines) {
                int from = 2 * (index % lines * n + index / lines);
                write(index, in.get(from), in.get(from + 1), spectrum, out, points, pass);
            }
        }
    }

    /** How many complex numbers a pass transforms. */
    static int numbers(int pass, int points, int fields) {
        return points * (pass < FROM_SPECTRUM ? 1 : (fields + 1) / 2);
    }

    /** The threads of a block: whole warps, at most 512, that share the panel evenly. */
    static int threads(int n, int panel) {
        int rounds = (n * panel + 511) / 512;
        return (n * panel + 32 * rounds - 1) / (32 * rounds) * 32;
    }

    private static int turned(int root, int turn, int n) {
        return root + turn - (root + turn < n ? 0 : n);
    }

    /** The real (0) or the imaginary (1) part of a pass's input. */
    private static float read(
            int part,
            int index,
            IntArray narrow,
            LongArray wide,
            float[] scales,
            float[] spectrum,
            FloatArray in,
            float[] table,
            double[] frame,
            double[] constants,
            int nx,
            int ny,
            int nz,
            int fields,
            int pass) {
        float value = 0;
        if (pass == CHARGES) {
            if (part == 0) {
                value = charge(index, narrow, wide, scales);
            }
        } else if (pass == FROM_SPECTRUM) {
            value = response(part, index, spectrum, table, frame, constants, nx, ny, nz, fields);
        } else {
            value = in.get(2 * index + part);
        }
        return value;
    }

    /** The conjugate of the potential's spectrum or, for three fields, that times -2 pi i (a + i b) and -2 pi i c. */
    private static float response(
            int part,
            int index,
            float[] spectrum,
            float[] table,
            double[] frame,
            double[] constants,
            int nx,
            int ny,
            int nz,
            int fields) {
        int points = nx * ny * nz, second = index / points, wave = index - second * points;
        int x = wave % nx, y = wave / nx % ny, z = wave / (nx * ny);
        float weight =
                MeshMixed.influence(x, y, z, nx, ny, nz, table, frame, constants, DeviceArithmeticMixed.INSTANCE);
        float even = fields == 1 ? 1 : WavesMixed.TURN * ((1 - second) * periods(y, ny));
        float odd = fields == 1 ? 0 : -WavesMixed.TURN * ((1 - second) * periods(x, nx) + second * periods(z, nz));
        float re = spectrum[wave], im = spectrum[points + wave];
        return weight * (part == 0 ? even * re + odd * im : odd * re - even * im);
    }

    /** The charge that has been spread onto a point. */
    static float charge(int index, IntArray narrow, LongArray wide, float[] scales) {
        return (NARROW ? (float) narrow.get(index) : (float) wide.get(index) * (1f / StencilTasksMixed.FINER))
                * scales[StencilTasksMixed.FROM_FIXED];
    }

    /** Clears a point's charge for the next step. One near the end of the range shows that others may have wrapped. */
    static void release(
            int index,
            float charge,
            IntArray narrow,
            LongArray wide,
            float[] scales,
            double[] frame,
            IntArray control,
            int slot,
            int pass) {
        if (pass == CHARGES) {
            if (NARROW) {
                narrow.set(index, 0);
            } else {
                wide.set(index, 0);
            }
            if ((charge < 0 ? -charge : charge) * scales[StencilTasksMixed.TO_FIXED] > 0x1.8p30f) {
                Frame.fail(ParticleMesh.OVERFULL, -1, Orders.step(control, slot), frame);
            }
        }
    }

    private static void write(int index, float re, float im, float[] spectrum, FloatArray out, int points, int pass) {
        if (pass == TO_SPECTRUM) {
            spectrum[index] = re;
            spectrum[points + index] = im;
        } else {
            out.set(2 * index, re);
            out.set(2 * index + 1, im);
        }
    }
}
