package org.whirlmd.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The parameters of a three-body potential.
 *
 * @param entries by three elements, the central one first, the numbers in the order of the potential's file
 * @param sourceLines by the same three elements
 */
public record TripletTable(Map<List<String>, List<Double>> entries, SourceLines sourceLines) {
    public TripletTable {
        // Lists of short names have neighbouring hash codes, for which Map.copyOf takes quadratic time.
        entries = Collections.unmodifiableMap(new HashMap<>(entries));
    }

    public TripletTable(Map<List<String>, List<Double>> entries) {
        this(entries, SourceLines.NONE);
    }

    /** The table of one element. */
    public static TripletTable of(String element, double... values) {
        return new TripletTable(Map.of(
                List.of(element, element, element),
                Arrays.stream(values).boxed().toList()));
    }

    /** The elements that entries name, in alphabetical order. */
    public List<String> elements() {
        return entries.keySet().stream()
                .flatMap(List::stream)
                .distinct()
                .sorted()
                .toList();
    }

    public List<Double> entry(String centre, String second, String third) {
        List<Double> values = entries.get(List.of(centre, second, third));
        if (values == null) {
            throw new WhirlException(
                    "The potential has no entry for the elements " + String.join(" ", centre, second, third));
        }
        return values;
    }
}
