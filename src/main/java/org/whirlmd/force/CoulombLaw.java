package org.whirlmd.force;

import java.util.stream.DoubleStream;
import org.apache.commons.math3.special.Erf;
import org.whirlmd.force.Curve.Point;

/** The forms of the energy of two unit charges; {@link Coulomb} gives the formulas. */
enum CoulombLaw {
    CUT,
    DEBYE,
    LONG,
    DSF,
    WOLF,
    CHARMM;

    private static final double TWO_BY_ROOT_PI = 2 / Math.sqrt(Math.PI);

    /**
     * Two unit charges as a curve.
     *
     * @param strength the energy times the distance of bare charges
     * @param parameter kappa, alpha or the inner cutoff
     * @param weight that of a special pair, or 1
     */
    record Between(CoulombLaw law, double strength, double parameter, double cutoff, double weight) implements Curve {
        @Override
        public Point inside(double r) {
            Point unit = switch (law) {
                case CUT -> bare(r).times(weight);
                case DEBYE -> screened(parameter, r).times(weight);
                case CHARMM -> bare(r).times(weight * CharmmLennardJones.switching(parameter, cutoff, r));
                case LONG, DSF, WOLF -> damped(r).plus(shift(r));
            };
            return strength == 0 ? Point.ZERO : unit.times(strength);
        }

        @Override
        public DoubleStream joints() {
            return law == CHARMM ? DoubleStream.of(parameter) : DoubleStream.empty();
        }

        /** The energy of a unit charge with itself. */
        double selfEnergy() {
            return law == DSF || law == WOLF ? strength * (shift(0).value() - TWO_BY_ROOT_PI * parameter) / 2 : 0;
        }

        /** erfc(alpha r) / r - (1 - weight) / r, in a form in which no poles cancel. */
        private Point damped(double r) {
            return (weight == 0 ? Point.ZERO : shortRange(parameter, r).times(weight))
                    .plus(weight == 1 ? Point.ZERO : longRange(parameter, r).times(weight - 1));
        }

        private Point shift(double r) {
            if (law == LONG) {
                return Point.ZERO;
            }
            Point end = shortRange(parameter, cutoff);
            return new Point(-end.value() - (law == DSF ? (r - cutoff) * end.slope() : 0), -end.slope());
        }
    }

    /** Whether the sum over pairs is one part of Ewald's, so that even a pair of weight 0 has an energy. */
    boolean isDamped() {
        return this == LONG || this == DSF || this == WOLF;
    }

    private static Point bare(double r) {
        return new Point(1 / r, -1 / (r * r));
    }

    private static Point screened(double kappa, double r) {
        double value = Math.exp(-kappa * r) / r;
        return new Point(value, -value * (kappa + 1 / r));
    }

    /** erfc(alpha r) / r. */
    private static Point shortRange(double alpha, double r) {
        double value = Erf.erfc(alpha * r) / r;
        return new Point(value, -(value + TWO_BY_ROOT_PI * alpha * Math.exp(-alpha * alpha * r * r)) / r);
    }

    /** erf(alpha r) / r. Near zero its slope is a small difference of large terms, so Taylor's series is used there. */
    private static Point longRange(double alpha, double r) {
        double x2 = alpha * alpha * r * r;
        if (x2 > 1) {
            return bare(r).plus(shortRange(alpha, r).times(-1));
        }
        double value = 0, slope = 0, term = TWO_BY_ROOT_PI * alpha;
        for (int n = 0; n < 20; n++) {
            value += term / (2 * n + 1);
            slope -= term / (2 * n + 3);
            term *= -x2 / (n + 1);
        }
        return new Point(value, 2 * alpha * alpha * r * slope);
    }
}
