package org.whirlmd.picture;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;

/**
 * The only shape in a picture: all points within a radius of a line segment. A ball is one of no length. Coordinates
 * count samples: x to the right, y down and z toward the viewer. A radius of 0 marks one that is not drawn.
 */
final class Capsules {
    private static final int STRIDE = 7, END = 3, RADIUS = 6;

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
        return IntStream.range(0, count)
                .mapToDouble(this::radius)
                .filter(radius -> radius > 0)
                .average()
                .orElse(1);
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
