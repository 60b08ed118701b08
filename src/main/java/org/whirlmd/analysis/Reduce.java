package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Region;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Ranges;

/**
 * Reduces per-atom columns over the atoms of a group in a region: to a scalar for one column, and a vector for more.
 *
 * @param replacements for a minimum or maximum, maps a column to another: the first is reported for the atom at which the second has its extreme. Columns count from 0.
 */
public record Reduce(
        Group group, Supplier<Region> region, Mode mode, List<AtomColumn> columns, Map<Integer, Integer> replacements)
        implements Quantity {
    /** The minimum of no values, and with a minus sign their maximum. */
    static final double NO_MINIMUM = 1e20;

    /** The ending SQ takes squares first, and ABS magnitudes. */
    public enum Mode {
        SUM,
        SUMSQ,
        SUMABS,
        AVE,
        AVESQ,
        AVEABS,
        MIN,
        MINABS,
        MAX,
        MAXABS;

        double term(double value) {
            return switch (this) {
                case SUM, AVE, MIN, MAX -> value;
                case SUMSQ, AVESQ -> value * value;
                case SUMABS, AVEABS, MINABS, MAXABS -> Math.abs(value);
            };
        }

        /** Reduces each of so many lists, of which every process has a part. Any thread may be asked for one. */
        double[] of(Ranks ranks, int lists, IntFunction<DoubleStream> values) {
            double[] results = new double[lists];
            long[] counts = new long[lists];
            Ranges.forEach(lists, (from, to) -> {
                for (int list = from; list < to; list++) {
                    DoubleSummaryStatistics terms =
                            values.apply(list).map(this::term).summaryStatistics();
                    results[list] = !isExtreme() ? terms.getSum() : isMinimum() ? terms.getMin() : terms.getMax();
                    counts[list] = terms.getCount();
                }
            });
            ranks.fold(results, !isExtreme() ? Ranks.Fold.SUM : isMinimum() ? Ranks.Fold.MIN : Ranks.Fold.MAX);
            ranks.sum(counts);
            Arrays.setAll(
                    results,
                    list -> isExtreme()
                            ? (counts[list] == 0 ? ofNone() : results[list])
                            : results[list] / (isSum() ? 1 : Math.max(1, counts[list])));
            return results;
        }

        /** The extreme of no values. */
        double ofNone() {
            return this == MAXABS ? 0 : isMinimum() ? NO_MINIMUM : -NO_MINIMUM;
        }

        boolean isSum() {
            return this == SUM || this == SUMSQ || this == SUMABS;
        }

        boolean isMinimum() {
            return this == MIN || this == MINABS;
        }

        boolean isExtreme() {
            return isMinimum() || this == MAX || this == MAXABS;
        }
    }

    public Reduce {
        if (!replacements.isEmpty() && !mode.isExtreme()) {
            throw new WhirlException("Only a minimum or maximum can replace one value by another");
        }
    }

    @Override
    public Layout layout() {
        return Layout.ofNumbers(columns.size());
    }

    @Override
    public double scalar(Snapshot now) {
        return vector(now)[0];
    }

    @Override
    public double[] vector(Snapshot now) {
        double[][] values = AtomColumn.valuesOf(columns, now);
        IntPredicate inside = Sums.inside(now, region.get());
        return mode.isExtreme() ? extremes(now.atoms(), inside, values) : sums(now.atoms(), inside, values);
    }

    private double[] sums(Atoms atoms, IntPredicate inside, double[][] values) {
        int width = values.length;
        double[] sums = Sums.over(atoms, group, width + 1, (atom, partial) -> {
            if (inside.test(atom)) {
                for (int column = 0; column < width; column++) {
                    partial[column] += mode.term(values[column][atom]);
                }
                partial[width]++;
            }
        });
        double divisor = mode.isSum() ? 1 : Math.max(1, sums[width]);
        return Arrays.stream(sums, 0, width).map(sum -> sum / divisor).toArray();
    }

    private double[] extremes(Atoms atoms, IntPredicate inside, double[][] values) {
        double sign = mode.isMinimum() ? 1 : -1;

        double[] extremes = new double[values.length];
        for (int column = 0; column < values.length; column++) {
            double[] keys = values[replacements.getOrDefault(column, column)];
            // The first of equal atoms wins, however the stream is split.
            OptionalInt best = IntStream.range(0, atoms.count())
                    .parallel()
                    .filter(atom -> group.contains(atoms, atom) && inside.test(atom))
                    .reduce((first, second) ->
                            sign * mode.term(keys[second]) < sign * mode.term(keys[first]) ? second : first);
            double[] own = best.isEmpty()
                    ? new double[0]
                    : new double[] {sign * mode.term(keys[best.getAsInt()]), values[column][best.getAsInt()]};
            double[] leaders = atoms.ranks().concatenate(own);
            int leader = 0;
            for (int at = 2; at < leaders.length; at += 2) {
                leader = leaders[at] < leaders[leader] ? at : leader;
            }
            double value = leaders.length == 0 ? mode.ofNone() : leaders[leader + 1];
            extremes[column] = replacements.containsKey(column) ? value : mode.term(value);
        }
        return extremes;
    }

    @Override
    public boolean isExtensive(int index) {
        return mode.isSum();
    }
}
