package org.whirlmd.script;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.whirlmd.analysis.RadialDistribution;
import org.whirlmd.analysis.TypeRange;
import org.whirlmd.model.Units;

/**
 * The samples that a script has taken of one {@code compute rdf} or {@code compute msd}.
 *
 * @hidden
 */
public abstract sealed class Measurement {
    /** More could not be told apart in one chart. */
    private static final int MAX_CURVES = 8;

    private final String compute;
    private final Units units;
    private long samples;
    private long firstStep;
    private long lastStep;

    private Measurement(String compute, Units units) {
        this.compute = compute;
        this.units = units;
    }

    public Units units() {
        return units;
    }

    /** The compute's ID. */
    public String compute() {
        return compute;
    }

    public long samples() {
        return samples;
    }

    public long firstStep() {
        return firstStep;
    }

    public long lastStep() {
        return lastStep;
    }

    /** By their names. */
    public abstract Map<String, Trace> curves();

    /** Whether a sample can join those so far. If not, they are dropped. */
    abstract boolean continues(double time, double[][] columns);

    abstract void add(boolean afresh, double time, double[][] columns);

    /** A step counts once, however often the script reads it. */
    final void sample(long step, double time, double[][] columns) {
        boolean afresh = samples == 0 || !continues(time, columns);
        if (afresh) {
            samples = 0;
            firstStep = step;
        }
        if (afresh || step != lastStep) {
            samples++;
            lastStep = step;
            add(afresh, time, columns);
        }
    }

    /** g(r) of each pair of type ranges, as the mean of the samples. */
    public static final class Structure extends Measurement {
        private final List<RadialDistribution.Selection> selections;
        private double[] radii = {};
        private double[][] sums = {};

        Structure(String compute, Units units, RadialDistribution distribution) {
            super(compute, units);
            selections = distribution.selections().stream().limit(MAX_CURVES).toList();
        }

        @Override
        public Map<String, Trace> curves() {
            Map<String, Trace> curves = new LinkedHashMap<>();
            for (int index = 0; index < sums.length; index++) {
                Trace mean = new Trace();
                for (int bin = 0; bin < radii.length; bin++) {
                    mean.add(radii[bin], sums[index][bin] / samples());
                }
                RadialDistribution.Selection pair = selections.get(index);
                curves.put(name(pair.partners()) + " around " + name(pair.centers()), mean);
            }
            return curves;
        }

        @Override
        boolean continues(double time, double[][] columns) {
            return Arrays.equals(radii, columns[0]);
        }

        @Override
        void add(boolean afresh, double time, double[][] columns) {
            if (afresh) {
                radii = columns[0];
                sums = new double[selections.size()][radii.length];
            }
            for (int index = 0; index < sums.length; index++) {
                double[] sum = sums[index], sample = columns[1 + 2 * index];
                Arrays.setAll(sum, bin -> sum[bin] + sample[bin]);
            }
        }

        private static String name(TypeRange types) {
            if (types.equals(TypeRange.ALL)) {
                return "all";
            }
            return types.first() == types.last()
                    ? "type " + types.first()
                    : "types " + types.first() + " to " + types.last();
        }
    }

    /** The mean squared displacement and its components, over simulated time. */
    public static final class Diffusion extends Measurement {
        private static final List<String> NAMES = List.of("x", "y", "z", "total");

        private List<Trace> traces = List.of();

        Diffusion(String compute, Units units) {
            super(compute, units);
        }

        @Override
        public Map<String, Trace> curves() {
            Map<String, Trace> curves = new LinkedHashMap<>();
            IntStream.of(3, 0, 1, 2).forEach(index -> curves.put(NAMES.get(index), traces.get(index)));
            return curves;
        }

        @Override
        boolean continues(double time, double[][] columns) {
            return time >= traces.getFirst().last().x();
        }

        @Override
        void add(boolean afresh, double time, double[][] columns) {
            traces = afresh ? NAMES.stream().map(_ -> new Trace()).toList() : traces;
            IntStream.range(0, NAMES.size()).forEach(index -> traces.get(index).add(time, columns[0][index]));
        }
    }
}
