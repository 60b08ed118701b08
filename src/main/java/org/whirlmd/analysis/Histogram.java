package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.whirlmd.model.Group;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Require;

/**
 * A histogram over time. The array's columns are each bin's middle, its count, and its part of all counts. The vector
 * holds the number of values counted, the number left out, and the least and greatest value of either kind.
 */
public final class Histogram extends BlockAverage {
    public static final int MAX_BINS = 10_000_000;
    /** A tally starts with the vector, and the bins follow. */
    private static final int COUNTED = 0, MISSED = 1, LEAST = 2, GREATEST = 3, BINS = 4;

    /** What becomes of values outside the range. */
    public enum Beyond {
        IGNORE,
        /** They count in the first or last bin. */
        END,
        /** They count in one more bin at each end. */
        EXTRA
    }

    /** Bins of equal width. */
    public record Range(double lo, double hi, int bins, Beyond beyond) {
        public Range {
            Require.positive(hi - lo, "The upper bound of a histogram less its lower bound");
            Require.between(bins, 1, MAX_BINS, "The number of bins");
        }

        int extra() {
            return beyond == Beyond.EXTRA ? 1 : 0;
        }

        int allBins() {
            return bins + 2 * extra();
        }

        double width() {
            return (hi - lo) / bins;
        }
    }

    private final Range range;
    private final List<Function<Snapshot, double[]>> inputs;
    private final History history;
    private double[] block;
    private double[] result;

    /** A result counts the last {@code blocks} blocks, or all for {@link History#RUNNING}. */
    public Histogram(Sampling sampling, int blocks, Range range, List<Function<Snapshot, double[]>> inputs) {
        super(sampling);
        this.range = range;
        this.inputs = List.copyOf(inputs);
        this.history = new History(blocks, Histogram::merged);
        this.result = new double[BINS + range.allBins()];
        this.block = result;
    }

    /** Values that all processes have, as an input that counts them once. */
    public static Function<Snapshot, double[]> ofGlobal(Supplier<double[]> values) {
        return now -> {
            double[] all = values.get();
            return now.system().ranks().rank() == 0 ? all : new double[0];
        };
    }

    /** The values of a group's atoms, as an input. */
    public static Function<Snapshot, double[]> ofAtoms(Group group, AtomColumn column) {
        return now -> {
            double[] values = column.values(now);
            return group.equals(Group.ALL)
                    ? values
                    : Arrays.stream(now.system().members(group))
                            .mapToDouble(atom -> values[atom])
                            .toArray();
        };
    }

    @Override
    void add(Snapshot now, boolean first) {
        if (first) {
            block = new double[BINS + range.allBins()];
            block[LEAST] = Reduce.NO_MINIMUM;
            block[GREATEST] = -Reduce.NO_MINIMUM;
        }
        double perWidth = 1 / range.width();
        int last = range.allBins() - 1;
        for (Function<Snapshot, double[]> input : inputs) {
            for (double value : input.apply(now)) {
                block[LEAST] = Math.min(block[LEAST], value);
                block[GREATEST] = Math.max(block[GREATEST], value);
                if (range.beyond == Beyond.IGNORE && (value < range.lo || value > range.hi)) {
                    block[MISSED]++;
                } else {
                    int bin = value < range.lo
                            ? 0
                            : value > range.hi ? last : (int) ((value - range.lo) * perWidth) + range.extra();
                    block[BINS + Math.min(bin, last)]++;
                    block[COUNTED]++;
                }
            }
        }
    }

    @Override
    void finish(Snapshot now) {
        Ranks ranks = now.system().ranks();
        double least = ranks.min(block[LEAST]), greatest = ranks.max(block[GREATEST]);
        ranks.sum(block);
        block[LEAST] = least;
        block[GREATEST] = greatest;
        result = history.add(block);
    }

    private static double[] merged(double[] first, double[] second) {
        double[] merged = Sums.plus(first, second);
        merged[LEAST] = Math.min(first[LEAST], second[LEAST]);
        merged[GREATEST] = Math.max(first[GREATEST], second[GREATEST]);
        return merged;
    }

    @Override
    public Layout layout() {
        return Layout.NONE.withVector(BINS).withArray(3);
    }

    @Override
    public double[] vector(Snapshot now) {
        return Arrays.copyOf(result, BINS);
    }

    @Override
    public double[][] array(Snapshot now) {
        double[] counts = Arrays.copyOfRange(result, BINS, result.length), centers = new double[counts.length];
        Arrays.setAll(
                centers, bin -> Math.clamp(range.lo + (bin - range.extra() + 0.5) * range.width(), range.lo, range.hi));
        return new double[][] {
            centers,
            counts,
            Arrays.stream(counts)
                    .map(count -> count / Math.max(1, result[COUNTED]))
                    .toArray()
        };
    }
}
