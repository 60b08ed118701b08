package org.whirlmd.model;

import java.util.List;
import java.util.OptionalDouble;

/**
 * A bonded term's energy and force at rising lengths, or angles in degrees: one section of a table file.
 *
 * @param name for messages
 * @param forces for a dihedral they may be left out, and then follow from the energies
 * @param forceSlopes the force's derivative at the two ends, or nothing
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed.
public record TermTable(
        String name,
        double[] points,
        double[] energies,
        double[] forces,
        List<Double> forceSlopes,
        OptionalDouble equilibrium) {
    public TermTable {
        Require.between(points.length, 2, PairTable.MOST_POINTS, "The number of points in a table");
        if (energies.length != points.length || (forces.length != points.length && forces.length != 0)) {
            throw new WhirlException("The table " + name + " needs an energy and a force at each point");
        }
        for (int index = 1; index < points.length; index++) {
            if (!(points[index] > points[index - 1])) {
                throw new WhirlException("The points of the table %s must rise, but point %s is at %s"
                        .formatted(name, index + 1, points[index]));
            }
        }
    }
}
