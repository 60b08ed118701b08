package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.WhirlException;

/**
 * The means over time of global values. Scalars give a scalar, or for several a vector. Vectors of equal length give a
 * vector, or for several the columns of an array.
 */
public final class TimeAverage extends BlockAverage {
    /**
     * A scalar, as a vector of one element, or a vector.
     *
     * @param isExtensive tests an element, from 1
     * @param averaged if not, the result is its latest sample
     */
    public record Input(Function<Snapshot, double[]> values, IntPredicate isExtensive, boolean averaged) {}

    private final List<Input> inputs;
    private final boolean ofVectors;
    private final boolean spansBlocks;
    private final History history;
    private double[][] latest = {};
    private double[] sums = {};
    private double @Nullable [][] result;

    /** A result is the mean of the last {@code blocks} blocks, or of all for {@link History#RUNNING}. */
    public TimeAverage(Sampling sampling, int blocks, List<Input> inputs, boolean ofVectors) {
        super(sampling);
        this.inputs = List.copyOf(inputs);
        this.ofVectors = ofVectors;
        this.spansBlocks = blocks != 1;
        this.history = new History(blocks, Sums::plus);
    }

    /** The mean of all samples of a number so far. */
    public static TimeAverage ofScalar(Sampling sampling, ToDoubleFunction<Snapshot> value) {
        Input input = new Input(now -> new double[] {value.applyAsDouble(now)}, _ -> false, true);
        return new TimeAverage(sampling, History.RUNNING, List.of(input), false);
    }

    /** The mean of all samples of a quantity's global array so far, such as that of a {@link RadialDistribution}. */
    public static TimeAverage ofArray(Sampling sampling, Quantity quantity) {
        if (quantity.layout().arrayColumns() == 0) {
            throw new WhirlException(quantity.getClass().getSimpleName() + " has no global array");
        }
        List<Input> columns = IntStream.range(0, quantity.layout().arrayColumns())
                .mapToObj(
                        column -> new Input(now -> now.array(quantity)[column], _ -> quantity.isArrayExtensive(), true))
                .toList();
        return new TimeAverage(sampling, History.RUNNING, columns, true);
    }

    @Override
    void add(Snapshot now, boolean first) {
        boolean mayResize = latest.length == 0 || (first && !spansBlocks);
        double[][] sample =
                inputs.stream().map(input -> input.values.apply(now)).toArray(double[][]::new);
        int rows = mayResize ? sample[0].length : latest[0].length;
        for (double[] column : sample) {
            if (column.length != rows) {
                throw new WhirlException("The vectors of an average must all have one length, but at step " + now.step()
                        + " there are both " + rows + " and " + column.length + " elements");
            }
        }
        latest = sample;
        double[] flat = Stream.of(sample).flatMapToDouble(Arrays::stream).toArray();
        sums = first ? flat : Sums.plus(sums, flat);
    }

    @Override
    void finish(Snapshot now) {
        double[] means = history.meanWith(
                Arrays.stream(sums).map(sum -> sum / sampling.repeat()).toArray());
        int rows = latest[0].length;
        result = IntStream.range(0, inputs.size())
                .mapToObj(input -> inputs.get(input).averaged
                        ? Arrays.copyOfRange(means, input * rows, (input + 1) * rows)
                        : latest[input].clone())
                .toArray(double[][]::new);
    }

    @Override
    public Layout layout() {
        if (inputs.size() == 1) {
            return ofVectors ? Layout.NONE.withVector(Layout.VARIABLE) : Layout.SCALAR;
        }
        return ofVectors ? Layout.NONE.withArray(inputs.size()) : Layout.NONE.withVector(inputs.size());
    }

    @Override
    public double scalar(Snapshot now) {
        return array(now)[0][0];
    }

    @Override
    public double[] vector(Snapshot now) {
        return ofVectors
                ? array(now)[0]
                : Stream.of(array(now)).mapToDouble(column -> column[0]).toArray();
    }

    /** One column for each input, whatever the layout. */
    @Override
    public double[][] array(Snapshot now) {
        if (result == null) {
            result = new double[inputs.size()]
                    [ofVectors ? inputs.getFirst().values.apply(now).length : 1];
        }
        return result;
    }

    @Override
    public boolean isExtensive(int index) {
        return ofVectors
                ? inputs.getFirst().isExtensive.test(index)
                : inputs.get(Math.max(0, index - 1)).isExtensive.test(1);
    }

    @Override
    public boolean isArrayExtensive() {
        return inputs.stream().allMatch(input -> input.isExtensive.test(1));
    }
}
