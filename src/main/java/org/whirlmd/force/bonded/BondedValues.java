package org.whirlmd.force.bonded;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Require;

/** Lays the values of the laws in use end to end, and gives each term its code: where they begin, and their form. */
final class BondedValues {
    /** Before a series with ends come 4 epsilon, sigma^2 and the Coulomb factor, the first and last times the weight. */
    static final int END_VALUES = 3;

    private record Key(Law law, EndPairs.@Nullable Pair ends) {}

    private final Map<Key, Integer> codes = new HashMap<>();
    private final DoubleStream.Builder values = DoubleStream.builder();
    private int size;
    private int forms;

    /** @param ends if the law has a weight for them */
    int code(Law law, EndPairs.@Nullable Pair ends) {
        return codes.computeIfAbsent(new Key(law, ends), _ -> {
            int form = ends == null ? law.form : Forms.SERIES_WITH_ENDS;
            int code = (Require.between(size, 0, Integer.MAX_VALUE >> Forms.BITS, "The size of the bonded tables")
                            << Forms.BITS)
                    + form;
            if (ends != null) {
                values.add(4 * law.endWeight * ends.epsilon())
                        .add(ends.sigma() * ends.sigma())
                        .add(law.endWeight * ends.coulomb());
                size += END_VALUES;
            }
            Arrays.stream(law.values).forEach(values);
            size += law.values.length;
            forms |= 1 << form;
            return code;
        });
    }

    int forms() {
        return forms;
    }

    /** No code may be asked for after this. */
    double[] finish() {
        return values.build().toArray();
    }
}
