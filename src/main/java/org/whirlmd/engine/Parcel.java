package org.whirlmd.engine;

/**
 * Atoms on their way between host and device, or between processes: the first few of their columns, motion then tags,
 * atom after atom.
 */
public final class Parcel {
    /** The width that a halo needs. */
    public static final int POSITIONS = 3;

    private Span span = Span.EMPTY;
    private int width = POSITIONS;
    private double[] values = {};

    public Parcel() {}

    /** Makes this a parcel of other atoms, with contents yet to be written. */
    public Parcel address(Span newSpan, int newWidth) {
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
