package org.whirlmd.force.kspace;

import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.polynomials.PolynomialFunction;

/**
 * The mesh and the splitting that LAMMPS users are used to. Where they meet the accuracy they are kept, so that the pairs'
 * and the mesh's energies can each be compared. They rest on the error series of Deserno and Holm, J. Chem. Phys. 109,
 * 7694 (1998).
 *
 * @param tolerance the error allowed in a force
 */
record Customary(Errors errors, double slab, int order, double tolerance) {
    /** The paper's coefficients, from order 2. */
    private static final double[][] SERIES = {
        {1 / 50.0, 5 / 294.0},
        {1 / 588.0, 7 / 1440.0, 21 / 3872.0},
        {1 / 4320.0, 3 / 1936.0, 7601 / 2271360.0, 143 / 28800.0},
        {1 / 23232.0, 7601 / 13628160.0, 143 / 69120.0, 517231 / 106536960.0, 106640677 / 11737571328.0},
        {
            691 / 68140800.0,
            13 / 57600.0,
            47021 / 35512320.0,
            9694607 / 2095994880.0,
            733191589 / 59609088000.0,
            326190917 / 11700633600.0
        },
        {
            1 / 345600.0,
            3617 / 35512320.0,
            745739 / 838397952.0,
            56399353 / 12773376000.0,
            25091609 / 1560084480.0,
            1755948832039.0 / 36229939200000.0,
            4887769399.0 / 37838389248.0
        }
    };

    private static final int NEWTON_STEPS = 100;
    /** In the units of the run. Stopping as soon as the two errors are this close gives LAMMPS's digits. */
    private static final double BALANCED = 1e-5;

    /** One point more along each edge than the series asks for, and no spacing above 1 / alpha. */
    Counts mesh(double alpha) {
        return Counts.of(axis -> {
            int points = (int) Math.min(Counts.MOST, period(axis) * alpha) + 1;
            if (error(axis, 1, alpha) <= tolerance) {
                return points;
            }
            do {
                points++;
            } while (points <= Counts.MOST && error(axis, alpha * period(axis) / points, alpha) > tolerance);
            return points + 1;
        });
    }

    /** The splitting at which the pairs and the mesh err alike, by Newton's method from a guess. */
    double balance(Counts mesh, double guess) {
        double alpha = guess, nudge = 3e-6 * guess;
        for (int step = 0; step < NEWTON_STEPS; step++) {
            double excess = excess(mesh, alpha);
            alpha -= excess * nudge / (excess(mesh, alpha + nudge) - excess);
            if (alpha > 0 && Math.abs(excess(mesh, alpha)) < Math.min(BALANCED, tolerance)) {
                return alpha;
            }
        }
        return guess;
    }

    private double excess(Counts mesh, double alpha) {
        double squares = IntStream.range(0, 3)
                .mapToDouble(axis -> Math.pow(error(axis, alpha * period(axis) / mesh.get(axis), alpha), 2))
                .sum();
        return errors.roughlyOfPairs(alpha) - Math.sqrt(squares / 3);
    }

    /** The error of a cube with this edge, whose spacing is given in units of 1 / alpha. */
    private double error(int axis, double spacing, double alpha) {
        double series = new PolynomialFunction(SERIES[order - Kspace.LEAST_ORDER]).value(spacing * spacing);
        double edge = period(axis);
        return errors.squares()
                * Math.pow(spacing, order)
                * Math.sqrt(alpha * edge * Math.sqrt(2 * Math.PI) * series / Math.max(1, errors.atoms()))
                / (edge * edge);
    }

    private double period(int axis) {
        return new Splitting(1, 1, slab, 1, 0).period(errors.box(), axis);
    }
}
