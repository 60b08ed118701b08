package org.whirlmd.analysis;

import java.util.OptionalDouble;
import org.whirlmd.model.Box;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * Slices of equal thickness across one axis. One of their faces lies at the origin, and there are enough to span the
 * bounds.
 *
 * @param origin a coordinate, or if empty {@code originFraction} of the way from the lower bound to the upper
 * @param lower if empty, the face of the box
 * @param reduced whether lengths are fractions of the box's edge, as they must be in a triclinic box
 */
public record Slices(
        int axis,
        OptionalDouble origin,
        double originFraction,
        double thickness,
        OptionalDouble lower,
        OptionalDouble upper,
        boolean reduced,
        Discard discard) {
    /** What becomes of an atom outside all bins. */
    public enum Discard {
        /** It is in no chunk. */
        YES,
        /** It is in the nearest. */
        NO,
        /** It is in no chunk if it lies beyond slices that a bound cuts short, and otherwise in the nearest. */
        MIXED
    }

    public Slices {
        Require.positive(thickness, "The thickness of a bin");
    }

    /** The slices of one box. */
    Stack in(Box box) {
        requireReducedIfTilted(box, reduced);
        if (axis >= box.dimension()) {
            throw new WhirlException("A 2-D simulation has no bins along z");
        }
        double from = lower.orElse(reduced ? 0 : box.lo().get(axis)),
                to = upper.orElse(reduced ? 1 : box.hi().get(axis));
        if (!(from < to)) {
            throw new WhirlException("The lower bound of the bins, " + from + ", must be below the upper, " + to);
        }
        double start = origin.orElse((1 - originFraction) * from + originFraction * to);
        long below = -facesUpTo(-start, -from), above = facesUpTo(start, to);
        return new Stack(
                this,
                start + below * thickness,
                Require.between(Math.round((double) above - below), 1, Integer.MAX_VALUE, "The number of bins"));
    }

    /** The number of the first face at or above a bound. Testing the face itself keeps rounding from adding a slice. */
    private long facesUpTo(double start, double bound) {
        double faces = (double) (long) ((bound - start) * (1 / thickness));
        return (long) (start + faces * thickness < bound ? faces + 1 : faces);
    }

    static void requireReducedIfTilted(Box box, boolean reduced) {
        if (box.triclinic() && !reduced) {
            throw new WhirlException("Bins in a triclinic box need reduced units");
        }
    }

    /** Slices count from 0. */
    record Stack(Slices slices, double bottom, int count) {
        /** The slice of a point, or -1. */
        int slice(Box box, Vec3 point) {
            double coordinate = (slices.reduced ? box.fractions(point) : point).get(slices.axis);
            double slice = Math.floor((coordinate - bottom) * (1 / slices.thickness));
            boolean bounded = (slice < 0 ? slices.lower : slices.upper).isPresent();
            boolean discards = slices.discard == Discard.YES || (slices.discard == Discard.MIXED && bounded);
            return discards && (slice < 0 || slice >= count) ? -1 : Math.clamp((long) slice, 0, count - 1);
        }

        double center(int slice) {
            return bottom + (slice + 0.5) * slices.thickness;
        }

        /** The part of the box that one slice takes. */
        double share(Box box) {
            return slices.thickness / (slices.reduced ? 1 : box.length(slices.axis));
        }
    }
}
