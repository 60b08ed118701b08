package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.whirlmd.model.AtomSystem;

/** One number for each atom, as the input of a reduction or an average. */
@FunctionalInterface
public interface AtomColumn {
    /** In the order of the system's atoms. Callers must not change the array. */
    double[] values(Snapshot now);

    static double[][] valuesOf(List<AtomColumn> columns, Snapshot now) {
        return columns.stream().map(column -> column.values(now)).toArray(double[][]::new);
    }

    /** A column from a function that, given the system at one step, maps an atom's index to its value. */
    static AtomColumn of(Function<AtomSystem, IntToDoubleFunction> property) {
        return now -> {
            double[] values = new double[now.atoms().count()];
            Arrays.parallelSetAll(values, property.apply(now.system()));
            return values;
        };
    }
}
