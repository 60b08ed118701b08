package org.whirlmd.model;

import java.util.List;
import java.util.Optional;

/**
 * A pair's energy and force at a list of distances: one section of a table file.
 *
 * @param name for messages
 * @param spacing the rule that gives the distances from {@code inner} and {@code outer}, if there is one
 * @param forceSlopes dF/dr at the two ends, or nothing
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed.
public record PairTable(
        String name,
        Optional<Spacing> spacing,
        double inner,
        double outer,
        double[] distances,
        double[] energies,
        double[] forces,
        List<Double> forceSlopes) {
    public static final int MOST_POINTS = 1 << 20;

    public PairTable {
        Require.between(distances.length, 2, MOST_POINTS, "The number of points in a table");
        Require.positive(inner, "The first distance of a table");
        if (energies.length != distances.length || forces.length != distances.length) {
            throw new WhirlException("The table " + name + " needs an energy and a force at each distance");
        }
        for (int index = 1; index < distances.length && !spacing.equals(Optional.of(Spacing.BITMAP)); index++) {
            if (!(distances[index] > distances[index - 1])) {
                throw new WhirlException("The distances of the table " + name + " must rise, but point " + (index + 1)
                        + " is at " + distances[index]);
            }
        }
    }

    /** A table at any rising distances. */
    public static PairTable of(String name, double[] distances, double[] energies, double[] forces) {
        Require.between(distances.length, 2, MOST_POINTS, "The number of points in a table");
        return new PairTable(
                name,
                Optional.empty(),
                distances[0],
                distances[distances.length - 1],
                distances.clone(),
                energies.clone(),
                forces.clone(),
                List.of());
    }
}
