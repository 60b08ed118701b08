package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Reduces columns of {@link TermValues}: to a scalar for one column, and a vector for more. */
public record TermReduce(Reduce.Mode mode, List<Supplier<double[]>> columns) implements Quantity {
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
        List<double[]> values = columns.stream().map(Supplier::get).toList();
        return mode.of(now.system().ranks(), values.size(), column -> Arrays.stream(values.get(column)));
    }

    @Override
    public boolean isExtensive(int index) {
        return mode.isSum();
    }
}
