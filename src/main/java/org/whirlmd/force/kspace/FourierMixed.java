package org.whirlmd.force.kspace;

import static org.whirlmd.force.kspace.MeshLoopsMixed.PANEL;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The forward Fourier transform of complex meshes on the host; an array has all real parts and then all imaginary ones.
 * Each pass transforms the slowest axis, a panel of neighbouring lines at a time, and makes it the fastest.
 */
final class FourierMixed {
    private static final int ROW = 2 * PANEL, WIDEST_RADIX = 6;

    /** One stage of Stockham's algorithm: for each output, its first input and the factors of its terms. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Stage(int radix, int[] sources, float[] factors) {}

    private final Counts size;
    private final Crew crew;
    private final MeshLoopsMixed loops;
    private final List<List<Stage>> stages;
    private final float[][] panels;

    FourierMixed(Counts size, float[] table, Crew crew, MeshLoopsMixed loops) {
        this.size = size;
        this.crew = crew;
        this.loops = loops;
        stages = IntStream.range(0, 3)
                .mapToObj(axis -> stages(size.get(axis), table, MeshMixed.roots(axis, size.x(), size.y(), size.z())))
                .toList();
        panels = new float[2 * crew.parts()][ROW * Math.max(size.x(), Math.max(size.y(), size.z()))];
    }

    /** Transforms meshes that are interleaved point by point, and leaves them one after another. It spoils its input. */
    void transform(float[] in, float[] out, int meshes) {
        int total = meshes * (int) size.product();
        pass(2, in, out, total);
        pass(1, out, in, total);
        pass(0, in, out, total);
    }

    /** Transforms one axis, which must be the slowest, of so many complex numbers. */
    void pass(int axis, float[] in, float[] out, int total) {
        int length = size.get(axis), lines = total / length;
        crew.share(Math.ceilDiv(lines, PANEL), (part, from, to) -> {
            for (int first = from * PANEL; first < to * PANEL; first += PANEL) {
                int count = Math.min(PANEL, lines - first);
                float[] panel = panels[2 * part], spare = panels[2 * part + 1];
                for (int index = 0; index < length; index++) {
                    System.arraycopy(in, index * lines + first, panel, index * ROW, count);
                    System.arraycopy(in, total + index * lines + first, panel, index * ROW + PANEL, count);
                }
                for (Stage stage : stages.get(axis)) {
                    float[] next = spare;
                    run(stage, panel, next);
                    spare = panel;
                    panel = next;
                }
                for (int line = 0; line < count; line++) {
                    turn(panel, line, out, (first + line) * length, length);
                    turn(panel, PANEL + line, out, total + (first + line) * length, length);
                }
            }
        });
    }

    private void run(Stage stage, float[] in, float[] out) {
        int length = stage.sources.length, radix = stage.radix, step = ROW * length / radix;
        for (int index = 0; index < length; index++) {
            loops.combine(in, stage.sources[index], step, radix, stage.factors, 2 * radix * index, out, ROW * index);
        }
    }

    private static void turn(float[] panel, int column, float[] out, int at, int length) {
        for (int index = 0; index < length; index++) {
            out[at + index] = panel[index * ROW + column];
        }
    }

    /** After a stage, the rows hold transforms of length {@code done}, one for each residue of the inputs' indices. */
    private static List<Stage> stages(int length, float[] table, int roots) {
        List<Stage> stages = new ArrayList<>();
        for (int done = 1; done < length; ) {
            int radix = WIDEST_RADIX;
            while (length / done % radix != 0) {
                radix--;
            }
            int before = done;
            done *= radix;
            int[] sources = new int[length];
            float[] factors = new float[2 * radix * length];
            for (int index = 0; index < length; index++) {
                sources[index] = ROW * (index / done * before + index % before);
                for (int term = 0; term < radix; term++) {
                    int root = term * index % done * (length / done);
                    System.arraycopy(table, roots + 2 * root, factors, 2 * (radix * index + term), 2);
                }
            }
            stages.add(new Stage(radix, sources, factors));
        }
        return stages;
    }
}
