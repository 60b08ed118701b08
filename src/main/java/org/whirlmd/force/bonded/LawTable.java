package org.whirlmd.force.bonded;

import java.util.Arrays;
import java.util.Comparator;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.polynomials.PolynomialFunctionLagrangeForm;
import org.whirlmd.force.Curve;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.WhirlException;

/**
 * Turns any energy of a length or an angle into quintics on an even mesh, one for the energy and one for its slope in each
 * piece. The values of a table are its start, the pieces in a unit, their number, and then the quintics, highest power first.
 */
final class LawTable {
    static final int START = 0, SCALE = 1, PIECES = 2, ROWS = 3;
    static final int ENERGY = 0, SLOPE = 1, TERMS = 6;

    /** The error allowed, relative to the function's largest size in the piece or, if that is more, its median size. */
    private static final double TOLERANCE = 1e-9;

    private static final int FEWEST_PIECES = 64, MOST_PIECES = 1 << 15;

    /** Chebyshev's, from 0 to 1. */
    private static final double[] NODES = IntStream.range(0, TERMS)
            .mapToDouble(node -> (1 - StrictMath.cos(Math.PI * (node + 0.5) / TERMS)) / 2)
            .toArray();

    /** Where the error of a fit through those nodes peaks. */
    private static final double[] CHECKS = {1e-6, 0.25, 0.5, 0.75, 1 - 1e-6};

    private final DoubleFunction<Curve.Point> function;
    private final double from, to;

    /** @param function of a length, or of an angle in radians */
    LawTable(DoubleFunction<Curve.Point> function, double from, double to) {
        this.function = function;
        this.from = from;
        this.to = to;
    }

    /** With as many pieces as the tolerance needs. It rests where its energy is lowest. */
    Law refined(TermKind kind) {
        for (int pieces = FEWEST_PIECES; pieces <= MOST_PIECES; pieces *= 2) {
            double[] values = fit(pieces);
            if (holds(values, pieces, ENERGY) && holds(values, pieces, SLOPE)) {
                return Law.of(formOf(kind), lowest(pieces), values);
            }
        }
        throw new WhirlException(
                "The energy of a %s is too rough to tabulate from %s to %s".formatted(kind.noun(), from, to));
    }

    /** For a function that is a polynomial in each of this many pieces. */
    Law exact(TermKind kind, int pieces, OptionalDouble equilibrium) {
        return Law.of(formOf(kind), equilibrium.orElseGet(() -> lowest(pieces)), fit(pieces));
    }

    private static int formOf(TermKind kind) {
        return switch (kind) {
            case BOND -> Forms.LENGTH_TABLE;
            case ANGLE -> Forms.ANGLE_TABLE;
            case DIHEDRAL, IMPROPER -> Forms.TORSION_TABLE;
        };
    }

    private double[] fit(int pieces) {
        DoubleStream.Builder values =
                DoubleStream.builder().add(from).add(pieces / (to - from)).add(pieces);
        for (int row = 0; row < 2 * pieces; row++) {
            int piece = row / 2, part = row % 2;
            double[] samples = Arrays.stream(NODES)
                    .map(node -> sample((piece + node) / pieces, part))
                    .toArray();
            double[] quintic = new PolynomialFunctionLagrangeForm(NODES, samples).getCoefficients();
            for (int power = TERMS - 1; power >= 0; power--) {
                values.add(quintic[power]);
            }
        }
        return values.build().toArray();
    }

    private boolean holds(double[] values, int pieces, int part) {
        double[] sizes = new double[pieces], errors = new double[pieces];
        for (int piece = 0; piece < pieces; piece++) {
            int row = ROWS + (2 * piece + part) * TERMS;
            for (double t : CHECKS) {
                double expected = sample((piece + t) / pieces, part);
                double found = Arrays.stream(values, row, row + TERMS).reduce(0, (sum, factor) -> sum * t + factor);
                sizes[piece] = Math.max(sizes[piece], Math.abs(expected));
                errors[piece] = Math.max(errors[piece], Math.abs(found - expected));
            }
        }
        double median = Arrays.stream(sizes).sorted().toArray()[pieces / 2];
        return IntStream.range(0, pieces)
                .allMatch(piece -> errors[piece] <= TOLERANCE * Math.max(sizes[piece], median));
    }

    /** The lowest of the mesh's points, moved by bisection to where the slope changes sign nearby. */
    private double lowest(int pieces) {
        double best = IntStream.range(0, pieces)
                .mapToObj(piece -> (piece + 0.5) / pieces)
                .min(Comparator.comparingDouble(fraction -> sample(fraction, ENERGY)))
                .orElseThrow();
        for (double step = 0.5 / pieces; step > 1e-14; step /= 2) {
            best = Math.clamp(best - Math.signum(sample(best, SLOPE)) * step, 1e-12, 1 - 1e-12);
        }
        return from + best * (to - from);
    }

    private double sample(double fraction, int part) {
        double x = from + fraction * (to - from);
        Curve.Point point = function.apply(x);
        if (!Double.isFinite(point.value() + point.slope())) {
            throw new WhirlException("A bonded energy or its slope is not finite at " + x);
        }
        return part == ENERGY ? point.value() : point.slope();
    }
}
