package org.whirlmd.force;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.whirlmd.force.Tabulated.Interpolation;
import org.whirlmd.model.PairTable;
import org.whirlmd.model.Spacing;
import org.whirlmd.model.WhirlException;

/** The interpolant that {@link Tabulated} describes. */
final class TableCurve implements Curve {
    /** The part of an interval over which the slope at an end of the table is estimated. */
    private static final double SECANT = 0.1;

    private final PairTable table;
    private final double cutoff;
    /** Rising squared distances. */
    private final double[] knots;

    private final DoubleUnaryOperator energy;
    private final DoubleUnaryOperator forceOverDistance;

    TableCurve(PairTable table, Interpolation interpolation, int points, double cutoff) {
        this.table = table;
        this.cutoff = cutoff;
        Spacing spacing = interpolation == Interpolation.BITMAP ? Spacing.BITMAP : Spacing.RSQ;
        double[] distances = spacing.distances(points, table.inner(), cutoff);
        if (table.spacing().equals(Optional.of(Spacing.BITMAP))) {
            if (!Arrays.equals(distances, table.distances()) || cutoff != table.outer()) {
                throw new WhirlException("The bitmapped table " + table.name() + " needs pair_style table bitmap "
                        + Integer.numberOfTrailingZeros(table.distances().length) + ", and no cutoff");
            }
            int[] order = IntStream.range(0, points)
                    .boxed()
                    .sorted(Comparator.comparingDouble(at -> distances[at]))
                    .mapToInt(Integer::intValue)
                    .toArray();
            knots = Arrays.stream(order)
                    .mapToDouble(at -> distances[at] * distances[at])
                    .toArray();
            energy = linear(
                    Arrays.stream(order).mapToDouble(at -> table.energies()[at]).toArray());
            forceOverDistance = linear(Arrays.stream(order)
                    .mapToDouble(at -> table.forces()[at] / distances[at])
                    .toArray());
            return;
        }
        knots = DoubleStream.concat(
                        Arrays.stream(distances),
                        spacing == Spacing.BITMAP ? DoubleStream.of(cutoff) : DoubleStream.empty())
                .filter(r -> spacing == Spacing.RSQ || r <= cutoff)
                .map(r -> r * r)
                .sorted()
                .distinct()
                .toArray();
        int last = table.distances().length - 1;
        Cubics energies =
                Cubics.clamped(table.distances(), table.energies(), -table.forces()[0], -table.forces()[last]);
        Cubics forces = Cubics.clamped(table.distances(), table.forces(), forceSlope(0), forceSlope(last - 1));
        DoubleUnaryOperator e = r2 -> energies.at(Math.sqrt(r2)).value(),
                f = r2 -> forces.at(Math.sqrt(r2)).value() / Math.sqrt(r2);
        double inner2 = knots[0], outer2 = knots[knots.length - 1], secant = SECANT * (knots[1] - inner2);
        switch (interpolation) {
            case LOOKUP -> {
                energy = stepwise(e);
                forceOverDistance = stepwise(f);
            }
            case SPLINE -> {
                double first = f.applyAsDouble(inner2), end = f.applyAsDouble(outer2);
                boolean given = !table.forceSlopes().isEmpty();
                energy = spline(e, -first / 2, -end / 2);
                forceOverDistance = spline(
                        f,
                        given
                                ? (table.forceSlopes().getFirst() - first) / (2 * inner2)
                                : (f.applyAsDouble(inner2 + secant) - first) / secant,
                        given && cutoff == table.outer()
                                ? (table.forceSlopes().getLast() - end) / (2 * outer2)
                                : (end - f.applyAsDouble(outer2 - secant)) / secant);
            }
            default -> {
                energy = linear(Arrays.stream(knots).map(e).toArray());
                forceOverDistance = linear(Arrays.stream(knots).map(f).toArray());
            }
        }
    }

    @Override
    public double cutoff() {
        return cutoff;
    }

    @Override
    public Point inside(double distance) {
        double squared = distance * distance;
        return distance < table.inner()
                ? Point.UNDEFINED
                : new Point(energy.applyAsDouble(squared), -distance * forceOverDistance.applyAsDouble(squared));
    }

    @Override
    public DoubleStream joints() {
        return DoubleStream.concat(
                DoubleStream.of(table.inner()), Arrays.stream(knots).map(Math::sqrt));
    }

    /** A bitmap's intervals are multiples of its first; the others' are all the same. */
    @Override
    public Optional<Mesh> mesh() {
        double first = knots[1] - knots[0], span = knots[knots.length - 1] - knots[0], mean = span / (knots.length - 1);
        return Optional.of(new Mesh(true, knots[0], first < 0.999 * mean ? first : mean));
    }

    @Override
    public Optional<String> limit() {
        return Optional.of("the table " + table.name() + " starts at the distance " + table.inner());
    }

    /** dF/dr at the end of the table that the interval from this point touches. */
    private double forceSlope(int point) {
        double[] r = table.distances(), force = table.forces();
        return table.forceSlopes().isEmpty()
                ? (force[point + 1] - force[point]) / (r[point + 1] - r[point])
                : table.forceSlopes().get(Math.min(point, 1));
    }

    private DoubleUnaryOperator stepwise(DoubleUnaryOperator function) {
        double[] values = IntStream.range(1, knots.length)
                .mapToDouble(at -> (knots[at - 1] + knots[at]) / 2)
                .map(function)
                .toArray();
        return squared -> values[Cubics.piece(knots, squared)];
    }

    private DoubleUnaryOperator linear(double[] values) {
        return squared -> {
            int at = Cubics.piece(knots, squared);
            return values[at] + (values[at + 1] - values[at]) * (squared - knots[at]) / (knots[at + 1] - knots[at]);
        };
    }

    private DoubleUnaryOperator spline(DoubleUnaryOperator function, double firstSlope, double lastSlope) {
        Cubics cubics = Cubics.clamped(knots, Arrays.stream(knots).map(function).toArray(), firstSlope, lastSlope);
        return squared -> cubics.at(squared).value();
    }
}
