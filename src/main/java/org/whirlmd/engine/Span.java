package org.whirlmd.engine;

/** Two runs of a device's slots, one after the other: a halo lies at both ends of a range that wraps around the box. */
public record Span(int firstFrom, int firstTo, int secondFrom, int secondTo) {
    public static final Span EMPTY = new Span(0, 0, 0, 0);

    /** A single run. */
    public static Span of(int from, int to) {
        return new Span(from, to, to, to);
    }

    public int count() {
        return firstTo - firstFrom + secondTo - secondFrom;
    }

    /** The slot at a position in the span. */
    public int slot(int position) {
        int slot = firstFrom + position;
        return slot < firstTo ? slot : slot - firstTo + secondFrom;
    }

    public boolean contains(int slot) {
        return (slot >= firstFrom && slot < firstTo) || (slot >= secondFrom && slot < secondTo);
    }

    /** The position of one of the span's slots. */
    public int position(int slot) {
        return slot < firstTo ? slot - firstFrom : slot - secondFrom + firstTo - firstFrom;
    }
}
