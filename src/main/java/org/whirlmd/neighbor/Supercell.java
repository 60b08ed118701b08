package org.whirlmd.neighbor;

import java.util.stream.IntStream;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Box;
import org.whirlmd.model.Vec3;

/**
 * The periodic cell that stands in for the box along one axis; see {@link Frame}. All but the width are in multiples of
 * the box's edge.
 *
 * @param period the supercell's edge
 * @param copyBits the supercell holds 2^copyBits copies of a periodic box
 * @param lowest atoms must stay above this fraction of the box
 * @param highest atoms must stay below this fraction of the box
 * @param width the distance between the supercell's faces
 */
record Supercell(double period, int copyBits, double lowest, double highest, double width) {
    /** An atom this many periods away is wrapped back, before it outruns {@link Cells#fixedPoint}. */
    private static final double PERIODS = 100;
    /** Leaves room for the rounding margin in the list radius. */
    private static final double SAFETY = 1.01;

    /**
     * @param reach the cutoff plus the skin
     * @param tolerance how far an atom may stray beyond a fixed face
     * @param linked whether the nearest image along an open axis must be the atom itself, however far away
     */
    static Supercell along(int axis, Box box, Atoms atoms, double reach, double tolerance, boolean linked) {
        double width = box.width(axis), needed = 2 * SAFETY * reach / width;
        if (axis == box.dimension()) {
            return new Supercell(1, 0, -PERIODS, PERIODS, 0);
        }
        if (box.isPeriodic(axis)) {
            int copyBits = needed <= 1 ? 0 : Math.getExponent(needed) + 1;
            double period = Math.scalb(1.0, copyBits);
            return new Supercell(period, copyBits, -PERIODS * period, PERIODS * period, period * width);
        }
        Boundary boundary = box.boundaries().get(axis);
        double lowest = -tolerance / width, highest = 1 + tolerance / width;
        if (boundary.lower().followsAtoms() || boundary.upper().followsAtoms()) {
            var extent = IntStream.range(0, atoms.count())
                    .mapToDouble(atom ->
                            box.fractions(Vec3.at(atoms.positions(), atom)).get(axis))
                    .summaryStatistics();
            double min = atoms.ranks().min(Math.min(0, extent.getMin())),
                    max = atoms.ranks().max(Math.max(1, extent.getMax()));
            // Growing by a quarter each time keeps refits rare while a system expands.
            double headroom = 0.25 * (max - min) + needed;
            lowest = boundary.lower().followsAtoms() ? min - headroom : lowest;
            highest = boundary.upper().followsAtoms() ? max + headroom : highest;
        }
        double period = (linked ? 2 : 1) * (highest - lowest) + needed;
        return new Supercell(period, 0, lowest, highest, period * width);
    }
}
