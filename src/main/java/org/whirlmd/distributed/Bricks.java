package org.whirlmd.distributed;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.whirlmd.engine.Chart;
import org.whirlmd.execution.Decomposition;
import org.whirlmd.model.Box;
import org.whirlmd.model.WhirlException;

/**
 * The box, cut by planes into a brick for each process. All lengths are fractions of the box's edges, so bricks follow a
 * box that tilts or changes. They are kept as a {@link Chart}.
 */
final class Bricks {
    /** The planes, and what {@link #seat} and {@link #reach} were last told. */
    final double[] chart;

    Bricks(Decomposition settings, Box box, int processes) {
        int[] grid = grid(settings.grid(), box, processes);
        chart = new double[Chart.length(processes)];
        for (int axis = 0, at = Chart.PLANES; axis < 3; axis++) {
            List<Double> cuts = settings.planes().get(axis);
            int layers = grid[axis];
            chart[Chart.LAYERS + axis] = layers;
            chart[Chart.PERIODIC + axis] = box.isPeriodic(axis) ? 1 : 0;
            chart[Chart.FIRST_PLANE + axis] = at;
            for (int plane = 0; plane <= layers; plane++) {
                chart[at++] = cuts.isEmpty() || plane % layers == 0 ? (double) plane / layers : cuts.get(plane - 1);
            }
        }
    }

    int layers(int axis) {
        return (int) chart[Chart.LAYERS + axis];
    }

    /** The lower plane of a layer. */
    double plane(int axis, int layer) {
        return chart[(int) chart[Chart.FIRST_PLANE + axis] + layer];
    }

    /** Moves the planes between the layers. */
    void cut(int axis, double[] inner) {
        System.arraycopy(inner, 0, chart, (int) chart[Chart.FIRST_PLANE + axis] + 1, layers(axis) - 1);
    }

    /** A fraction's periodic image in the box. */
    double wrap(int axis, double fraction) {
        return Chart.wrap(axis, fraction, chart);
    }

    /** No reach need go further than once around the box. */
    double limitReach(int axis, double reach) {
        return isPeriodic(axis) ? Math.min(1, reach) : reach;
    }

    /** Makes the chart that of a process. */
    void seat(int rank) {
        chart[Chart.RANK] = rank;
        for (int axis = 0; axis < 3; axis++) {
            int layer = layerOf(rank, axis);
            chart[Chart.OWN_LAYER + axis] = layer;
            chart[Chart.OWN_FROM + axis] = layer == 0 ? Double.NEGATIVE_INFINITY : plane(axis, layer);
            chart[Chart.OWN_TO + axis] = layer == layers(axis) - 1 ? Double.POSITIVE_INFINITY : plane(axis, layer + 1);
        }
    }

    /**
     * After seating, says how far ghosts are needed along an axis, and how far atoms may be from their leaders.
     *
     * @return the fraction of the edge that the brick's atoms and ghosts may fill
     */
    double reach(int axis, double depth, double spread) {
        double reach = limitReach(axis, depth + 2 * spread);
        int layer = (int) chart[Chart.OWN_LAYER + axis];
        double from = plane(axis, layer), to = plane(axis, layer + 1);
        chart[Chart.SPREAD + axis] = spread;
        chart[Chart.REACH + axis] = reach;
        chart[Chart.INNER_FROM + axis] = layers(axis) > 1 ? from + reach : Double.NEGATIVE_INFINITY;
        chart[Chart.INNER_TO + axis] = layers(axis) > 1 ? to - reach : Double.POSITIVE_INFINITY;
        return Math.min(1, to - from + 2 * reach);
    }

    /** Along each axis, how far from a brick it has ghosts. */
    double[] reach() {
        return Arrays.copyOfRange(chart, Chart.REACH, Chart.REACH + 3);
    }

    private boolean isPeriodic(int axis) {
        return chart[Chart.PERIODIC + axis] != 0;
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
            double around = isPeriodic(axis) ? plane(axis, lower) + 1 - plane(axis, upper + 1) : direct;
            // The margin covers the rounding of an atom's own test.
            near &= Math.min(direct, around) <= reach[axis] + 1e-9;
        }
        return near;
    }

    List<Integer> grid() {
        return List.of(layers(0), layers(1), layers(2));
    }

    List<List<Double>> cuts() {
        return IntStream.range(0, 3)
                .mapToObj(axis -> IntStream.range(1, layers(axis))
                        .mapToObj(layer -> plane(axis, layer))
                        .toList())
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
