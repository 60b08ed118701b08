package org.whirlmd.script.formula;

import java.util.Arrays;
import org.whirlmd.model.WhirlException;

/** The functions of a whole vector. A script spells them in lower case. */
public enum Reduction {
    SUM,
    MIN,
    MAX,
    AVE,
    TRAP,
    SLOPE,
    SORT,
    RSORT;

    /** LAMMPS's slope of a single point. */
    private static final double VERTICAL = 1e20;

    boolean givesVector() {
        return this == SORT || this == RSORT;
    }

    Term apply(double[] values) {
        int count = values.length;
        if (count == 0) {
            throw new WhirlException("A formula applies a function to a vector that has no values");
        }
        return switch (this) {
            case SUM -> Term.of(sum(values));
            case MIN -> Term.of(Arrays.stream(values).min().orElseThrow());
            case MAX -> Term.of(Arrays.stream(values).max().orElseThrow());
            case AVE -> Term.of(sum(values) / count);
            case TRAP -> Term.of(sum(values) - (values[0] + values[count - 1]) / 2);
            case SLOPE -> Term.of(count == 1 ? VERTICAL : slope(values));
            case SORT, RSORT -> {
                double[] sorted = Arrays.stream(values).sorted().toArray();
                yield Term.of(count, index -> sorted[this == SORT ? index : count - 1 - index]);
            }
        };
    }

    private static double sum(double[] values) {
        return Arrays.stream(values).sum();
    }

    /** The least-squares slope against the index. The squared distances from the middle add up to n (n^2 - 1) / 12. */
    private static double slope(double[] values) {
        double count = values.length;
        double[] products = new double[values.length];
        Arrays.setAll(products, index -> (index - (count - 1) / 2) * values[index]);
        return 12 * sum(products) / (count * (count * count - 1));
    }
}
