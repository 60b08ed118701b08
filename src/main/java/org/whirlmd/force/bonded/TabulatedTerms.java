package org.whirlmd.force.bonded;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.analysis.interpolation.LinearInterpolator;
import org.whirlmd.force.Cubics;
import org.whirlmd.force.Curve;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.TermTable;
import org.whirlmd.model.WhirlException;

/**
 * The style {@code table} of bonds, angles and dihedrals. Splines through a table's energies and forces are sampled at evenly
 * spaced points, between which both are interpolated again, as in LAMMPS.
 */
public final class TabulatedTerms extends BondedPotential {
    private static final int MOST_POINTS = 1 << 17;
    private static final double STRAIGHT = 180;

    private final boolean linear;
    private final int points;
    private final Map<Integer, Law> laws = new HashMap<>();

    /** @param linear whether the second interpolation is linear, and not a spline */
    public TabulatedTerms(TermKind kind, boolean linear, long points) {
        super(kind, "table");
        if (!serves(kind)) {
            throw new WhirlException("Impropers cannot have a table");
        }
        this.linear = linear;
        this.points = Require.between(points, 2, MOST_POINTS, "The size of a table");
    }

    public static boolean serves(TermKind kind) {
        return kind != TermKind.IMPROPER;
    }

    public TabulatedTerms set(int type, TermTable table) {
        laws.put(noted(type), kind() == TermKind.DIHEDRAL ? new TorsionTable(linear, points).law(table) : law(table));
        return this;
    }

    private Law law(TermTable table) {
        if (table.forces().length == 0) {
            throw new WhirlException("The table " + table.name() + " needs forces: only a dihedral's can do without");
        }
        double[] given = table.points(), energies = table.energies(), forces = table.forces();
        int last = given.length - 1;
        boolean angular = kind() == TermKind.ANGLE;
        if (angular && (given[0] != 0 || given[last] != STRAIGHT)) {
            throw new WhirlException("The angles of the table " + table.name() + " must run from 0 to 180 degrees");
        }
        List<Double> slopes = table.forceSlopes().isEmpty()
                ? Stream.of(1, last)
                        .map(at -> (forces[at] - forces[at - 1]) / (given[at] - given[at - 1]))
                        .toList()
                : table.forceSlopes();
        DoubleUnaryOperator energy = resampled(given, energies, -forces[0], -forces[last]);
        DoubleUnaryOperator force = resampled(given, forces, slopes.getFirst(), slopes.getLast());
        double unit = angular ? Math.PI / STRAIGHT : 1;
        DoubleFunction<Curve.Point> function =
                x -> new Curve.Point(energy.applyAsDouble(x / unit), -force.applyAsDouble(x / unit) / unit);
        OptionalDouble rest =
                angular ? OptionalDouble.of(unit * table.equilibrium().orElse(STRAIGHT)) : table.equilibrium();
        return new LawTable(function, unit * given[0], unit * given[last]).exact(kind(), points - 1, rest);
    }

    @Override
    public List<String> arguments() {
        return List.of(linear ? "linear" : "spline", Integer.toString(points));
    }

    @Override
    public Optional<Law> lawOf(int type) {
        return Optional.ofNullable(laws.get(type));
    }

    private DoubleUnaryOperator resampled(double[] given, double[] values, double firstSlope, double lastSlope) {
        Cubics first = Cubics.clamped(given, values, firstSlope, lastSlope);
        double step = (given[given.length - 1] - given[0]) / (points - 1);
        double[] knots = IntStream.range(0, points)
                .mapToDouble(at -> given[0] + at * step)
                .toArray();
        double[] samples = Arrays.stream(knots).map(x -> first.at(x).value()).toArray();
        if (linear) {
            return new LinearInterpolator().interpolate(knots, samples)::value;
        }
        Cubics second = Cubics.clamped(knots, samples, firstSlope, lastSlope);
        return x -> second.at(x).value();
    }
}
