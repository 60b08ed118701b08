package org.whirlmd.force;

/**
 * Evenly spaced distances, or squared distances, that cut curves into the rows of their tables.
 *
 * @param origin one of the points, squared if they are
 */
public record Mesh(boolean squared, double origin, double step) {
    /** The coordinate of the distance 0. Row 0 is kept for pairs beyond the cutoff. */
    double offset() {
        return 1 + Math.ceil(origin / step) - origin / step;
    }

    /** The row that holds a distance, plus how far through that row it lies. */
    double coordinate(double distance) {
        return (squared ? distance * distance : distance) / step + offset();
    }

    double distance(double coordinate) {
        double along = Math.max(0, (coordinate - offset()) * step);
        return squared ? Math.sqrt(along) : along;
    }

    Mesh refined(int parts) {
        return new Mesh(squared, origin, step / parts);
    }
}
