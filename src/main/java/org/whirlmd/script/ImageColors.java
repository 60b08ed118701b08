package org.whirlmd.script;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.whirlmd.model.WhirlException;
import org.whirlmd.picture.ColorMap;
import org.whirlmd.picture.Colors;

/** Reads the colours and colour maps of one {@code dump image}, which may have names of its own. */
final class ImageColors {
    private static final int MAX_ENTRIES = 10_000;

    private final Map<String, Integer> defined = new HashMap<>();

    /** {@code dump_modify color}. */
    void define(Arguments arguments) {
        String name = arguments.word("colour name");
        defined.put(
                name,
                arguments.peek().matches("0x\\p{XDigit}{6}")
                        ? HexFormat.fromHexDigits(arguments.word("colour").substring(2))
                        : Colors.of(intensity(arguments), intensity(arguments), intensity(arguments)));
    }

    int one(Arguments arguments) {
        return named(arguments.word("colour"));
    }

    /** Names joined by slashes. */
    List<Integer> several(Arguments arguments) {
        return Stream.of(arguments.word("colour").split("/", -1))
                .map(this::named)
                .toList();
    }

    /** {@code dump_modify amap}. */
    ColorMap map(Arguments arguments) {
        double low = bound(arguments), high = bound(arguments);
        String style = arguments.choice("kind of colour map", "ca", "cf", "da", "df", "sa", "sf");
        double width = arguments.real("bin width");
        int count = arguments.integer("number of colours", 1, MAX_ENTRIES);
        ColorMap.Scale scale = switch (style.charAt(0)) {
            case 'c' ->
                new ColorMap.Gradient(entries(count, () -> new ColorMap.Stop(bound(arguments), one(arguments))));
            case 'd' ->
                new ColorMap.Bands(
                        entries(count, () -> new ColorMap.Band(bound(arguments), bound(arguments), one(arguments))));
            default -> new ColorMap.Cycle(width, entries(count, () -> one(arguments)));
        };
        return new ColorMap(low, high, style.endsWith("f"), scale);
    }

    private int named(String name) {
        Integer own = defined.get(name);
        return own != null ? own : Colors.named(name);
    }

    private static <T> List<T> entries(int count, Supplier<T> reader) {
        return Stream.generate(reader).limit(count).toList();
    }

    private static double bound(Arguments arguments) {
        return arguments.take("min")
                ? ColorMap.LEAST
                : arguments.take("max") ? ColorMap.MOST : arguments.real("value in the colour map");
    }

    private static double intensity(Arguments arguments) {
        double value = arguments.real("red, green and blue");
        if (!(value >= 0 && value <= 1)) {
            throw new WhirlException("Red, green and blue must be from 0 to 1, not " + value);
        }
        return value;
    }
}
