package org.whirlmd.script.formula;

import java.util.Arrays;

/** The functions that give the next step of a sequence. A script spells them in lower case. */
public enum StepSequence {
    STAGGER(2),
    LOGFREQ(3),
    LOGFREQ2(3),
    LOGFREQ3(3),
    STRIDE(3),
    STRIDE2(6);

    /** Follows the end of a sequence: the largest double that fits a long. */
    private static final double NEVER = Math.nextDown(0x1p63);

    final int arity;

    StepSequence(int arity) {
        this.arity = arity;
    }

    /** The first step of the sequence after the given one, or NaN if the arguments describe none. */
    double after(double step, double[] arguments) {
        double[] whole = Arrays.stream(arguments).map(Math::floor).toArray();
        double x = whole[0], y = whole[1], z = arity > 2 ? whole[2] : 0;
        return switch (this) {
            case STAGGER -> stagger(step, x, y);
            case LOGFREQ -> multiples(step, x, y, z);
            case LOGFREQ2 -> evenParts(step, x, y, z);
            case LOGFREQ3 -> geometric(step, x, y, z);
            case STRIDE -> stride(step, x, y, z);
            case STRIDE2 -> {
                double from = whole[3], to = whole[4], fine = stride(step, from, to, whole[5]);
                double coarse = stride(step, x, y, z);
                double outside = coarse >= from && coarse <= to ? stride(to, x, y, z) : coarse;
                yield from < x || to > y ? Double.NaN : Math.min(fine, outside);
            }
        };
    }

    /** offset, period, period + offset, 2 period, ... */
    private static double stagger(double step, double period, double offset) {
        double phase = step % period;
        return offset <= 0 || period <= offset ? Double.NaN : step - phase + (phase < offset ? offset : period);
    }

    /** first times (1, 2, ... count), then the same times factor, and so on. */
    private static double multiples(double step, double first, double count, double factor) {
        if (first <= 0 || count <= 0 || count >= factor) {
            return Double.NaN;
        }
        double unit = decade(step, first, factor);
        double multiple = Math.floor(step / unit) + 1;
        return unit * (multiple <= count ? multiple : factor);
    }

    /** Cuts the steps from first to first times factor into equal parts, then the next such range, and so on. */
    private static double evenParts(double step, double first, double parts, double factor) {
        if (first <= 0 || parts <= 0 || factor <= 1) {
            return Double.NaN;
        }
        if (step < first) {
            return first;
        }
        double unit = decade(step, first, factor);
        double part = unit * (factor - 1) / parts;
        return Math.ceil(unit + (Math.floor((step - unit) / part) + 1) * part);
    }

    /** The last of first, first times factor, ... that is not after the step; at least the first. */
    private static double decade(double step, double first, double factor) {
        double unit = first;
        while (step >= unit * factor) {
            unit *= factor;
        }
        return unit;
    }

    /** So many steps from first to last, in a constant ratio where that keeps them at least one apart. */
    private static double geometric(double step, double first, double count, double last) {
        if (first <= 0 || count <= 1 || last - first < count - 1) {
            return Double.NaN;
        }
        if (step >= last) {
            return NEVER;
        }
        // Bisects for the first point after the step. The one at the count stands for the last step.
        double next = last;
        for (long low = 0, high = (long) count; low < high; ) {
            long point = (low + high) >>> 1;
            double at = Math.max(first + point, Math.ceil(first * Math.pow(last / first, point / (count - 1))));
            if (at > step) {
                next = Math.min(at, last);
                high = point;
            } else {
                low = point + 1;
            }
        }
        return next;
    }

    /** first, first + interval, ... up to last. */
    private static double stride(double step, double first, double last, double interval) {
        if (first < 0 || last < first || interval <= 0) {
            return Double.NaN;
        }
        double next = step < first ? first : step - (step - first) % interval + interval;
        return next <= last ? next : NEVER;
    }
}
