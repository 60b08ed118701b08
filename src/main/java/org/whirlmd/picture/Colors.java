package org.whirlmd.picture;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Properties;
import org.whirlmd.model.WhirlException;

/** Named colours, the looks of elements, and arithmetic on colours. */
public final class Colors {
    public static final int WHITE = 0xffffff, BLACK = 0;
    private static final Properties NAMED = load("colors.properties"), ELEMENTS = load("elements.properties");

    /** An element's customary colour, and twice its covalent radius in Angstrom. */
    public record Element(int color, double diameter) {}

    private Colors() {}

    /** One of the named colours of CSS. */
    public static int named(String name) {
        String hex = NAMED.getProperty(name);
        if (hex == null) {
            throw new WhirlException("Unknown colour '" + name + "'; the names are those of CSS, such as steelblue");
        }
        return HexFormat.fromHexDigits(hex);
    }

    /** Empty for a rare element, or for a name that is no symbol. */
    public static Optional<Element> element(String symbol) {
        return Optional.ofNullable(ELEMENTS.getProperty(symbol))
                .map(line -> line.split(" ", -1))
                .map(words -> new Element(HexFormat.fromHexDigits(words[0]), 2 * Double.parseDouble(words[1])));
    }

    /** From intensities, which are cut off at 0 and 1. */
    public static int of(double red, double green, double blue) {
        return level(red) << 16 | level(green) << 8 | level(blue);
    }

    /** The colour this fraction of the way from one to another. */
    static int between(int from, int to, double fraction) {
        return of(
                red(from) + fraction * (red(to) - red(from)),
                green(from) + fraction * (green(to) - green(from)),
                blue(from) + fraction * (blue(to) - blue(from)));
    }

    static double red(int color) {
        return blue(color >> 16);
    }

    static double green(int color) {
        return blue(color >> 8);
    }

    static double blue(int color) {
        return (color & 0xff) * (1.0 / 255);
    }

    private static int level(double intensity) {
        return Math.clamp((int) (255 * intensity + 0.5), 0, 255);
    }

    private static Properties load(String resource) {
        Properties table = new Properties();
        try (InputStream in = Colors.class.getResourceAsStream(resource)) {
            table.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return table;
    }
}
