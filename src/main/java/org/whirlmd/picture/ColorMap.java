package org.whirlmd.picture;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleToIntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * Turns a value of each atom into a colour. Values are first cut off at the ends of a range. Wherever a number is asked
 * for, {@link #LEAST} and {@link #MOST} may stand in: for the ends of the range they mean the extremes in each picture,
 * and elsewhere the ends of the range.
 *
 * @param fractional whether the scale counts in fractions of the range, and not in the units of the values
 */
public record ColorMap(double low, double high, boolean fractional, Scale scale) {
    public static final double LEAST = Double.NEGATIVE_INFINITY, MOST = Double.POSITIVE_INFINITY;

    /** From blue for the least value to red for the greatest. */
    public static final ColorMap DEFAULT =
            new ColorMap(LEAST, MOST, true, new Gradient(List.of(new Stop(LEAST, 0x0000ff), new Stop(MOST, 0xff0000))));

    /** For a value that is not a number, or that no band holds. */
    private static final int UNMAPPED = 0x808080;

    /** The colours along a range. */
    public interface Scale {
        DoubleToIntFunction over(double start, double end);
    }

    public record Stop(double value, int color) {}

    /** Blends between stops, which rise from {@link #LEAST} to {@link #MOST}. */
    public record Gradient(List<Stop> stops) implements Scale {
        public Gradient(List<Stop> stops) {
            this.stops = List.copyOf(stops);
            if (stops.size() < 2
                    || stops.getFirst().value != LEAST
                    || stops.getLast().value != MOST
                    || IntStream.range(1, stops.size())
                            .anyMatch(at -> stops.get(at).value <= stops.get(at - 1).value)) {
                throw new WhirlException("The values of a continuous colour map must rise from min to max");
            }
        }

        @Override
        public DoubleToIntFunction over(double start, double end) {
            return value -> {
                int upper = 1;
                while (stops.get(upper).value < value) {
                    upper++;
                }
                Stop below = stops.get(upper - 1), above = stops.get(upper);
                double from = below.value == LEAST ? start : below.value, to = above.value == MOST ? end : above.value;
                return Colors.between(below.color, above.color, to > from ? (value - from) / (to - from) : 0);
            };
        }
    }

    /** Both ends belong to it. */
    public record Band(double from, double to, int color) {}

    /** The colour of the first band that holds a value. */
    public record Bands(List<Band> bands) implements Scale {
        @Override
        public DoubleToIntFunction over(double start, double end) {
            return value -> {
                for (Band band : bands) {
                    if (value >= band.from && value <= band.to) {
                        return band.color;
                    }
                }
                return UNMAPPED;
            };
        }
    }

    /** Bins of one width, which take the colours in turn. */
    public record Cycle(double width, List<Integer> colors) implements Scale {
        public Cycle {
            Require.positive(width, "The bin width of a sequential colour map");
            Require.positive(colors.size(), "The number of colours");
        }

        @Override
        public DoubleToIntFunction over(double start, double end) {
            return value -> colors.get(Math.floorMod((long) ((value - start) / width), colors.size()));
        }
    }

    public ColorMap {
        if (!(low < high)) {
            throw new WhirlException("The range of a colour map must rise, and not run from " + low + " to " + high);
        }
    }

    /** The colour of each atom, by its index, in a picture of these atoms of a system. */
    public IntUnaryOperator colors(AtomSystem system, int[] atoms, IntToDoubleFunction values) {
        Ranks ranks = system.ranks();
        DoubleSummaryStatistics seen = ranks.agree(() -> IntStream.of(atoms)
                .parallel()
                .mapToDouble(values)
                .filter(Double::isFinite)
                .summaryStatistics());
        double start = low == LEAST ? Math.min(ranks.min(seen.getMin()), high) : low;
        double end = Math.max(start, high == MOST ? ranks.max(seen.getMax()) : high);
        DoubleToIntFunction colors = fractional ? scale.over(0, 1) : scale.over(start, end);
        return atom -> {
            double value = Math.clamp(values.applyAsDouble(atom), start, end);
            if (!Double.isFinite(value)) {
                return UNMAPPED;
            }
            return colors.applyAsInt(!fractional ? value : end > start ? (value - start) / (end - start) : 0);
        };
    }
}
