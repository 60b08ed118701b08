package org.whirlmd.cli;

import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.whirlmd.script.Trace;

/**
 * One axis of a chart. XChart copes only with ranges of an everyday size, and physical ones can be of any. So it gets
 * places, which are values in units of a power of ten, and the labels undo that.
 */
record Axis(double least, double most) {
    /** A range that is a smaller part of its values is rounding noise. */
    private static final double NOISE = 1e-11;

    private static final int LABEL_DIGITS = 15;

    static Axis of(List<Trace> curves, ToDoubleFunction<Trace.Point> coordinate) {
        DoubleSummaryStatistics all = curves.stream()
                .flatMap(curve -> curve.points().stream())
                .mapToDouble(coordinate)
                .summaryStatistics();
        return all.getCount() == 0 ? new Axis(0, 0) : new Axis(all.getMin(), all.getMax());
    }

    boolean varies() {
        return halfRange() > Math.max(NOISE * Math.abs(least), Double.MIN_NORMAL);
    }

    double place(double value) {
        return varies() ? value / Math.pow(10, exponent()) : 0;
    }

    /** Within the range, and on no grid. */
    double oddPlace() {
        return place(least + halfRange() / Math.PI);
    }

    /** XChart looks for ever for ticks whose labels differ, so none may overflow or be rounded to its neighbour's. */
    String label(double place) {
        return varies()
                ? Charts.number(BigDecimal.valueOf(place).scaleByPowerOfTen(exponent()), LABEL_DIGITS)
                : Charts.number(least, Charts.DIGITS);
    }

    /** The whole range could overflow. */
    private double halfRange() {
        return most / 2 - least / 2;
    }

    private int exponent() {
        return (int) Math.floor(Math.log10(halfRange()));
    }
}
