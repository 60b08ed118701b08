package org.whirlmd.model;

import java.util.List;
import java.util.Map;

/**
 * A pair potential as files hold it.
 *
 * @param style its name in scripts
 * @param settings what applies to all pairs, such as the default cutoff
 */
public record PairParameters(String style, Map<String, String> settings, List<Coefficients> coefficients) {
    /**
     * The numbers of one pair of types, in the order of {@code pair_coeff}.
     *
     * @param subStyle the word before them in a data file for a hybrid; otherwise empty
     */
    public record Coefficients(int typeI, int typeJ, String subStyle, List<Double> values) {
        public Coefficients(int typeI, int typeJ, List<Double> values) {
            this(typeI, typeJ, "", values);
        }
    }

    public static final PairParameters NONE = new PairParameters("none", Map.of(), List.of());

    public String setting(String name) {
        String value = settings.get(name);
        if (value == null) {
            throw new WhirlException("The stored pair style " + style + " lacks its setting '" + name + "'");
        }
        return value;
    }
}
