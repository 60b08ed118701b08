package org.whirlmd.script;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.whirlmd.model.Require;
import org.whirlmd.model.TypeLabels;
import org.whirlmd.picture.Colors;

/** The colour and diameter in pictures of each type of atom, or of bond. */
final class TypeLooks {
    /** Those that tutorials refer to. */
    private static final List<Integer> USUAL = Stream.of("red", "green", "blue", "yellow", "aqua", "magenta")
            .map(Colors::named)
            .toList();

    /** By type, from 1. */
    final int[] colors;

    final double[] diameters;
    private final TypeLabels labels;

    TypeLooks(TypeLabels labels, double diameter) {
        this.labels = labels;
        colors = new int[labels.types() + 1];
        diameters = new double[colors.length];
        Arrays.setAll(colors, type -> USUAL.get(Math.floorMod(type - 1, USUAL.size())));
        Arrays.fill(diameters, diameter);
    }

    /** A range of types takes the listed colours in turn. */
    void readColors(Arguments arguments, ImageColors names) {
        Arguments.Range types = types(arguments);
        List<Integer> listed = names.several(arguments);
        types.stream().forEach(type -> colors[type] = listed.get((type - types.first()) % listed.size()));
    }

    void readDiameter(Arguments arguments) {
        Arguments.Range types = types(arguments);
        Arrays.fill(
                diameters, types.first(), types.last() + 1, Require.positive(arguments.real("diameter"), "A diameter"));
    }

    private Arguments.Range types(Arguments arguments) {
        int labelled = labels.type(arguments.peek()).orElse(0);
        if (labelled == 0) {
            return arguments.range(labels.noun() + " number", labels.types());
        }
        arguments.word("type");
        return new Arguments.Range(labelled, labelled);
    }
}
