package org.whirlmd.distributed;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.whirlmd.execution.Decomposition;
import org.whirlmd.model.Box;
import org.whirlmd.model.WhirlException;

/**
 * The box, cut by planes into a brick for each process. All lengths are fractions of the box's edges, so bricks follow a
 * box that tilts or changes. A <i>layer</i> is the bricks between two planes. Along an open axis the outer layers go on
 * for ever.
 */
final class Bricks {
    /** For each axis, the planes from 0 to 1. */
    private final double[][] planes = new double[3][];

    private final boolean[] periodic = new boolean[3];

    Bricks(Decomposition settings, Box box, int processes) {
        int[] grid = grid(settings.grid(), box, processes);
        for (int axis = 0; axis < 3; axis++) {
            List<Double> cuts = settings.planes().get(axis);
            int layers = grid[axis];
            periodic[axis] = box.isPeriodic(axis);
            planes[axis] = IntStream.rangeClosed(0, layers)
                    .mapToDouble(plane ->
                            cuts.isEmpty() || plane % layers == 0 ? (double) plane / layers : cuts.get(plane - 1))
                    .toArray();
        }
    }

    int layers(int axis) {
        return planes[axis].length - 1;
    }

    /** The lower plane of a layer. */
    double plane(int axis, int layer) {
        return planes[axis][layer];
    }

    /** Moves the planes between the layers. */
    void cut(int axis, double[] inner) {
        System.arraycopy(inner, 0, planes[axis], 1, layers(axis) - 1);
    }

    /** A fraction's periodic image in the box. */
    double wrap(int axis, double fraction) {
        return periodic[axis] ? fraction - Math.floor(fraction) : fraction;
    }

    /** No reach need go further than once around the box. */
    double limitReach(int axis, double reach) {
        return periodic[axis] ? Math.min(1, reach) : reach;
    }

    /** The layer that holds a wrapped fraction. */
    int layerAt(int axis, double fraction) {
        return countUpTo(planes[axis], 1, layers(axis), fraction);
    }

    /**
     * The layer that holds any fraction, counting on through the box's periodic images. Between those of two fractions
     * lie all that the span touches.
     */
    int unwrappedLayerAt(int axis, double fraction) {
        int images = periodic[axis] ? (int) Math.floor(fraction) : 0;
        return images * layers(axis) + layerAt(axis, fraction - images);
    }

    /** The rank of the process whose brick is in these layers, which may be unwrapped. */
    int rank(int x, int y, int z) {
        return (wrapLayer(2, z) * layers(1) + wrapLayer(1, y)) * layers(0) + wrapLayer(0, x);
    }

    private int wrapLayer(int axis, int layer) {
        return layer >= 0 && layer < layers(axis) ? layer : Math.floorMod(layer, layers(axis));
    }

    int layerOf(int rank, int axis) {
        return rank / (axis == 0 ? 1 : axis == 1 ? layers(0) : layers(0) * layers(1)) % layers(axis);
    }

    /** Whether two processes' bricks are within a reach along each axis. The order of the two does not matter. */
    boolean areNear(int first, int second, double[] reach) {
        boolean near = true;
        for (int axis = 0; axis < 3; axis++) {
            int lower = Math.min(layerOf(first, axis), layerOf(second, axis));
            int upper = Math.max(layerOf(first, axis), layerOf(second, axis));
            double direct = plane(axis, upper) - plane(axis, lower + 1);
            double around = periodic[axis] ? plane(axis, lower) + 1 - plane(axis, upper + 1) : direct;
            // The margin covers the rounding of an atom's own test.
            near &= Math.min(direct, around) <= reach[axis] + 1e-9;
        }
        return near;
    }

    List<Integer> grid() {
        return List.of(layers(0), layers(1), layers(2));
    }

    List<List<Double>> cuts() {
        return Arrays.stream(planes)
                .map(all -> Arrays.stream(all, 1, all.length - 1).boxed().toList())
                .toList();
    }

    /** How many of the rising values in a range are at most a limit. */
    static int countUpTo(double[] values, int from, int to, double limit) {
        int low = from;
        for (int high = to; low < high; ) {
            int middle = (low + high) >>> 1;
            if (values[middle] <= limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - from;
    }

    /** The grid with the least area of cuts. Of equals it takes the one that cuts x least, since cells run along x. */
    private static int[] grid(List<Integer> wanted, Box box, int processes) {
        int[] best = {};
        double leastArea = Double.POSITIVE_INFINITY;
        for (int x = 1; x <= processes; x++) {
            for (int y = 1; processes % x == 0 && y <= processes / x; y++) {
                int[] grid = {x, y, processes / x / y};
                double area = x * y * grid[2] == processes ? 0 : Double.POSITIVE_INFINITY;
                for (int axis = 0; axis < 3; axis++) {
                    if ((wanted.get(axis) != 0 && wanted.get(axis) != grid[axis])
                            || (axis >= box.dimension() && grid[axis] > 1)) {
                        area = Double.POSITIVE_INFINITY;
                    } else if (grid[axis] > 1) {
                        // The small term breaks ties in favour of thick bricks.
                        area += (grid[axis] - (box.isPeriodic(axis) ? 0 : 1))
                                * (1 + 1e-6 * grid[axis])
                                / box.width(axis);
                    }
                }
                if (area < leastArea * (1 - 1e-9)) {
                    leastArea = area;
                    best = grid;
                }
            }
        }
        if (best.length == 0) {
            throw new WhirlException("A grid of "
                    + wanted.stream()
                            .map(count -> count == 0 ? "*" : count.toString())
                            .collect(Collectors.joining(" by "))
                    + " cannot be made of " + processes + (processes == 1 ? " process" : " processes")
                    + (box.dimension() == 2 ? " in 2-D, where it needs 1 along z" : ""));
        }
        return best;
    }
}
