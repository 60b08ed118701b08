package org.whirlmd.picture;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.whirlmd.model.Ranks;

/** Finds the nearest capsule at each sample. Each thread has a strip of rows to itself, so the result is the same for any number. */
final class Raster {
    static final float NOTHING = Float.NEGATIVE_INFINITY;
    private static final int SAMPLES_AT_ONCE = 1 << 16;

    private static final int STRIPS = 4 * Runtime.getRuntime().availableProcessors();

    /** With less of its squared length across the view, a capsule shows only its near end. */
    private static final double END_ON = 1e-9;

    final Capsules capsules;

    /** Row by row: the z of the nearest surface, or {@link #NOTHING}. */
    final float[] depths;

    /** Row by row: whose surface that is. */
    final int[] owners;

    Raster(Capsules capsules) {
        this.capsules = capsules;
        depths = new float[capsules.width * capsules.height];
        owners = new int[depths.length];
        Arrays.fill(depths, NOTHING);
        IntStream.range(0, STRIPS)
                .parallel()
                .forEach(strip -> fill(capsules.height * strip / STRIPS, capsules.height * (strip + 1) / STRIPS - 1));
    }

    /** The capsules that show at some sample where no other process has a nearer one. */
    BitSet seenAmong(Ranks ranks) {
        BitSet seen = new BitSet();
        for (int start = 0; start < depths.length; start += SAMPLES_AT_ONCE) {
            double[] nearest = IntStream.range(start, Math.min(depths.length, start + SAMPLES_AT_ONCE))
                    .mapToDouble(sample -> depths[sample])
                    .toArray();
            ranks.fold(nearest, Ranks.Fold.MAX);
            for (int at = 0; at < nearest.length; at++) {
                if (nearest[at] != NOTHING && nearest[at] == depths[start + at]) {
                    seen.set(owners[start + at]);
                }
            }
        }
        return seen;
    }

    private void fill(int firstRow, int lastRow) {
        for (int index = 0; index < capsules.count(); index++) {
            float radius = capsules.radius(index), y0 = capsules.start(index, 1), y1 = capsules.end(index, 1);
            float top = Math.min(y0, y1) - radius, bottom = Math.max(y0, y1) + radius;
            if (radius > 0 && bottom >= firstRow && top <= lastRow) {
                add(index, Math.max(firstRow, (int) Math.ceil(top)), Math.min(lastRow, (int) bottom));
            }
        }
    }

    private void add(int index, int firstRow, int lastRow) {
        double x = capsules.start(index, 0), y = capsules.start(index, 1), z = capsules.start(index, 2);
        double dx = capsules.end(index, 0) - x, dy = capsules.end(index, 1) - y, dz = capsules.end(index, 2) - z;
        double radius = capsules.radius(index), across = dx * dx + dy * dy, length = Math.sqrt(across + dz * dz);
        boolean round = across <= END_ON * length * length;
        double front = z + Math.max(0, dz) + radius;
        for (int row = firstRow; row <= lastRow; row++) {
            // The part of the axis that is within a radius of this row, as fractions of its length.
            double from = dy == 0 ? 0 : Math.clamp((row - y - radius) / dy, 0, 1);
            double to = dy == 0 ? 1 : Math.clamp((row - y + radius) / dy, 0, 1);
            int first = Math.max(0, (int) Math.ceil(x + Math.min(from * dx, to * dx) - radius));
            int last = Math.min(capsules.width - 1, (int) Math.floor(x + Math.max(from * dx, to * dx) + radius));
            for (int column = first; column <= last; column++) {
                int sample = row * capsules.width + column;
                if (depths[sample] < front) {
                    double px = column - x, py = row - y, along = dz > 0 ? 1 : 0;
                    if (!round) {
                        // The surface is the envelope of balls along the axis; this one reaches highest here.
                        double aside = px * dy - py * dx;
                        double rise = Math.sqrt(Math.max(0, radius * radius * across - aside * aside));
                        along = Math.clamp((px * dx + py * dy + dz * rise / length) / across, 0, 1);
                    }
                    offer(sample, index, px - along * dx, py - along * dy, z + along * dz, radius);
                }
            }
        }
    }

    /** Tries a ball whose centre lies at depth z, and this far from the sample. */
    private void offer(int sample, int index, double dx, double dy, double z, double radius) {
        double squared = radius * radius - dx * dx - dy * dy;
        if (squared >= 0) {
            float depth = (float) (z + Math.sqrt(squared));
            if (depth > depths[sample]) {
                depths[sample] = depth;
                owners[sample] = index;
            }
        }
    }
}
