package org.whirlmd.execution;

import static org.whirlmd.execution.Execution.require;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How several processes divide the box into bricks, one for each. It changes a run's speed, and its results only by
 * rounding.
 *
 * @param grid how many bricks lie along each edge of the box; 0 leaves the number to Whirl
 * @param planes for each edge, the rising fractions at which it is cut, without 0 and 1; none for even cuts
 * @param ghostCutoff the least distance, in length units, over which a process copies its neighbours' atoms; Whirl goes
 *     further by itself wherever forces need it
 * @param balancing whether the planes shift during runs
 */
public record Decomposition(
        List<Integer> grid, List<List<Double>> planes, double ghostCutoff, Optional<Balancing> balancing) {
    private static final List<List<Double>> EVEN = List.of(List.of(), List.of(), List.of());

    /** Equal bricks with the least surface between them. */
    public static final Decomposition AUTOMATIC = new Decomposition(List.of(0, 0, 0), EVEN, 0, Optional.empty());

    /**
     * Shifts the planes so that the layers between them hold equally many atoms.
     *
     * @param interval the least number of steps between two checks, which are made as a run starts and when lists are
     *     rebuilt
     * @param threshold planes shift if the {@linkplain Partition#imbalance imbalance} exceeds this
     * @param axes the edges, from 0 to 2, along which they may
     */
    public record Balancing(long interval, double threshold, Set<Integer> axes) {
        public Balancing {
            require(interval >= 0, "The balancing interval must not be negative", interval);
            require(threshold >= 0, "The balancing threshold must not be negative", threshold);
            axes = Set.copyOf(axes);
            axes.forEach(axis -> require(axis >= 0 && axis < 3, "Axes are numbered from 0 to 2", axis));
        }
    }

    public Decomposition {
        grid = List.copyOf(grid);
        planes = planes.stream().map(List::copyOf).toList();
        require(grid.size() == 3 && planes.size() == 3, "A grid of processes needs three axes", grid);
        require(ghostCutoff >= 0 && Double.isFinite(ghostCutoff), "The ghost cutoff must be 0 or more", ghostCutoff);
        for (int axis = 0; axis < 3; axis++) {
            List<Double> cuts = planes.get(axis);
            require(grid.get(axis) >= 0, "The number of processes along an axis must not be negative", grid.get(axis));
            require(
                    cuts.isEmpty() || grid.get(axis) == cuts.size() + 1,
                    "There must be one plane fewer than the " + grid.get(axis) + " processes along an axis",
                    cuts.size());
            double last = 0;
            for (double cut : cuts) {
                require(cut >= last && cut <= 1, "Planes must be rising fractions from 0 to 1", cuts);
                last = cut;
            }
        }
    }

    /** With another grid, and even cuts. */
    public Decomposition withGrid(int x, int y, int z) {
        return new Decomposition(List.of(x, y, z), EVEN, ghostCutoff, balancing);
    }

    /** With other cuts along an axis. They fix the number of bricks along it if that was left open. */
    public Decomposition withPlanes(int axis, List<Double> cuts) {
        List<Integer> counts = new ArrayList<>(grid);
        List<List<Double>> all = new ArrayList<>(planes);
        counts.set(axis, grid.get(axis) == 0 && !cuts.isEmpty() ? cuts.size() + 1 : grid.get(axis));
        all.set(axis, cuts);
        return new Decomposition(counts, all, ghostCutoff, balancing);
    }

    public Decomposition withGhostCutoff(double value) {
        return new Decomposition(grid, planes, value, balancing);
    }

    public Decomposition withBalancing(Optional<Balancing> value) {
        return new Decomposition(grid, planes, ghostCutoff, value);
    }
}
