package org.whirlmd.force;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.WhirlException;

/**
 * A user's energy, watched for NaN. It may be undefined in a core that reaches down to zero, which stops a run only if two atoms
 * get there. Anywhere else NaN is an error at once.
 */
final class CheckedCurve implements Curve {
    private static final int SAMPLES = 1024;
    /** An odd place within each interval, so that no sample falls on a round number where a formula is 0/0. */
    private static final double PHASE = 0.381966;

    private final Curve curve;
    private final String name;
    /** The first sample that is finite. */
    private final double core;

    private final boolean undefinedInCore;

    /** The source is whatever decides the formula, which cannot be compared itself. */
    CheckedCurve(Object source, Formula formula, double cutoff, boolean shifted, int typeI, int typeJ) {
        name = "the energy of atom types " + typeI + " " + typeJ;
        Formula present = distance -> Optional.ofNullable(formula.energy(distance))
                .orElseThrow(() -> new WhirlException("The function for " + name + " returns null"));
        curve = new FormulaCurve(source, present, cutoff, shifted, List.of());
        int first = 0;
        while (first < SAMPLES && !Double.isFinite(size(sample(first)))) {
            first++;
        }
        if (first == SAMPLES) {
            throw new WhirlException("The function for " + name + " gives NaN or infinity "
                    + (shifted ? "at the cutoff, where it is to be shifted, or " : "") + "at every distance");
        }
        core = sample(first);
        undefinedInCore = first > 0;
        for (int index = first; index < SAMPLES; index++) {
            inside(sample(index));
        }
    }

    @Override
    public double cutoff() {
        return curve.cutoff();
    }

    /** A single point, such as a pole, may be undefined. */
    @Override
    public Point inside(double distance) {
        Point point = curve.inside(distance);
        if (!Double.isFinite(point.value() + point.slope())
                && distance > core
                && Double.isNaN(size(distance * (1 - 1e-9)))) {
            throw new WhirlException(String.format(
                    Locale.ROOT,
                    "The function for %s %s NaN at the distance %.6g, below its cutoff",
                    name,
                    Double.isNaN(point.value()) ? "gives" : "has the slope",
                    distance));
        }
        return point;
    }

    @Override
    public Optional<String> limit() {
        return undefinedInCore
                ? Optional.of(String.format(Locale.ROOT, "%s is NaN or infinite below about %.3g", name, core))
                : Optional.empty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CheckedCurve checked && curve.equals(checked.curve);
    }

    @Override
    public int hashCode() {
        return curve.hashCode();
    }

    private double sample(int index) {
        return curve.cutoff() * (index + PHASE) / SAMPLES;
    }

    private double size(double distance) {
        Point point = curve.inside(distance);
        return Math.abs(point.value()) + Math.abs(point.slope());
    }
}
