package org.whirlmd.engine;

import org.whirlmd.neighbor.Columns;

/** Atoms on their way between host and device: the first few of their columns, motion then tags, atom after atom. */
public final class Parcel {
    /** Widths: what a halo needs, what an atom's owner changes, and all of it. */
    public static final int POSITIONS = 3, MOTION = Columns.MOTION, WHOLE = Columns.MOTION + Columns.TAGS;

    private Span span = Span.EMPTY;
    private int width = POSITIONS;
    private double[] values = {};

    /** Makes this a parcel of other atoms, with contents yet to be written. */
    Parcel address(Span newSpan, int newWidth) {
        span = newSpan;
        width = newWidth;
        int size = width * span.count();
        if (values.length < size) {
            values = new double[size + size / 16];
        }
        return this;
    }

    public Span span() {
        return span;
    }

    public int width() {
        return width;
    }

    public double[] values() {
        return values;
    }
}
