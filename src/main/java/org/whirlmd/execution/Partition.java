package org.whirlmd.execution;

import java.util.List;

/**
 * How the atoms are divided among the processes at one moment.
 *
 * @param grid how many bricks lie along each edge of the box
 * @param planes for each edge, the fractions at which it is cut, without 0 and 1
 * @param atoms how many atoms are in each process's brick; ranks count along x first
 */
public record Partition(List<Integer> grid, List<List<Double>> planes, List<Long> atoms) {
    public long mostAtoms() {
        return atoms.stream().mapToLong(count -> count).max().orElse(0);
    }

    /** The most atoms in a brick over the mean; 1 if there are none. */
    public double imbalance() {
        long total = atoms.stream().mapToLong(count -> count).sum();
        return total == 0 ? 1 : (double) mostAtoms() * atoms.size() / total;
    }
}
