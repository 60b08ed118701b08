package org.whirlmd.picture;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;

/**
 * The only shape in a picture: all points within a radius of a line segment. A ball is one of no length. Coordinates
 * count samples: x to the right, y down and z toward the viewer. A radius of 0 marks one that is not drawn.
 */
final class Capsules {
    private static final int STRIDE = 7, END = 3, RADIUS = 6, BYTES = STRIDE * Float.BYTES + Integer.BYTES;

    /** Anything thinner could fall between the samples. */
    private static final double LEAST_RADIUS = 0.75;

    final int width;
    final int height;

    private final View view;
    private final Vec3 right;
    private final double scale;
    private float[] shapes = {};
    private int[] colors = {};
    private int count;

    /** Where each batch of capsules starts. Of two at the same depth, the one from the earlier batch shows. */
    private final List<Integer> batches = new ArrayList<>();

    /** What the hidden capsules that were dropped would add to the sum and to the number of radii. */
    private double droppedRadii, droppedCount;

    Capsules(View view, int width, int height) {
        this.view = view;
        this.right = view.right();
        this.scale = height / view.span();
        this.width = width;
        this.height = height;
    }

    /** Makes room for more, and returns the index of the first. */
    int extend(int added) {
        int first = count;
        batches.add(first);
        int room = 32; // For the box and the axes, so that they copy nothing.
        count = Require.between((long) count + added, 0, Integer.MAX_VALUE / STRIDE - 2 * room, "The number of shapes");
        if (count > colors.length) {
            colors = Arrays.copyOf(colors, count + room);
            shapes = Arrays.copyOf(shapes, STRIDE * colors.length);
        }
        return first;
    }

    /** Takes a shape in the simulation's coordinates. */
    void set(int index, Vec3 start, Vec3 end, double diameter, int color) {
        if (diameter > 0 && Double.isFinite(diameter) && start.isFinite() && end.isFinite()) {
            project(start, STRIDE * index);
            project(end, STRIDE * index + END);
            shapes[STRIDE * index + RADIUS] = (float) Math.max(LEAST_RADIUS, scale * diameter / 2);
            colors[index] = color;
        }
    }

    int count() {
        return count;
    }

    float start(int index, int axis) {
        return shapes[STRIDE * index + axis];
    }

    float end(int index, int axis) {
        return shapes[STRIDE * index + END + axis];
    }

    float radius(int index) {
        return shapes[STRIDE * index + RADIUS];
    }

    int color(int index) {
        return colors[index];
    }

    double meanRadius() {
        DoubleSummaryStatistics radii = radii();
        double number = radii.getCount() + droppedCount;
        return number == 0 ? 1 : (radii.getSum() + droppedRadii) / number;
    }

    /** Hands some of each process's capsules to the first, in the order that a single process has them in, and drops the rest. */
    void collect(Ranks ranks, BitSet kept) {
        DoubleSummaryStatistics own = radii();
        double[] all = ranks.sum(new double[] {own.getSum(), (double) own.getCount()});
        List<byte[]> arrived = new ArrayList<>();
        batches.add(count);
        for (int batch = 1; batch < batches.size(); batch++) {
            int start = batches.get(batch - 1);
            BitSet part = kept.get(start, batches.get(batch));
            ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(BYTES, part.cardinality()));
            part.stream().map(index -> start + index).forEach(index -> {
                IntStream.range(STRIDE * index, STRIDE * (index + 1)).forEach(at -> bytes.putFloat(shapes[at]));
                bytes.putInt(colors[index]);
            });
            arrived.addAll(ranks.link().gather(bytes.array()));
        }
        shapes = new float[0];
        colors = new int[0];
        count = 0;
        int index =
                extend(arrived.stream().mapToInt(block -> block.length / BYTES).sum());
        for (byte[] block : arrived) {
            for (ByteBuffer bytes = ByteBuffer.wrap(block); bytes.hasRemaining(); index++) {
                IntStream.range(STRIDE * index, STRIDE * (index + 1)).forEach(at -> shapes[at] = bytes.getFloat());
                colors[index] = bytes.getInt();
            }
        }
        droppedRadii = all[0] - radii().getSum();
        droppedCount = all[1] - count;
    }

    private DoubleSummaryStatistics radii() {
        return IntStream.range(0, count)
                .mapToDouble(this::radius)
                .filter(radius -> radius > 0)
                .summaryStatistics();
    }

    /** The outward unit vector at a point on a capsule's surface. */
    Vec3 normal(int index, Vec3 point) {
        Vec3 start = new Vec3(start(index, 0), start(index, 1), start(index, 2));
        Vec3 axis = new Vec3(end(index, 0), end(index, 1), end(index, 2)).minus(start), arm = point.minus(start);
        double squared = axis.dot(axis), along = squared > 0 ? Math.clamp(arm.dot(axis) / squared, 0, 1) : 0;
        return arm.minus(axis.times(along)).times(1 / radius(index));
    }

    private void project(Vec3 point, int at) {
        Vec3 arm = point.minus(view.center());
        shapes[at] = (float) ((width - 1) / 2.0 + scale * arm.dot(right));
        shapes[at + 1] = (float) ((height - 1) / 2.0 - scale * arm.dot(view.up()));
        shapes[at + 2] = (float) (scale * arm.dot(view.toward()));
    }
}
