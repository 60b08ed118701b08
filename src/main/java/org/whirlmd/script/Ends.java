package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;

/**
 * The first few and the last few items of a sequence of any length.
 *
 * @hidden
 */
public final class Ends<T> {
    /** An item with its place in the whole sequence, from 1. */
    public record Numbered<T>(long number, T item) {}

    private final int head;
    private final int tail;
    private final List<Numbered<T>> kept = new ArrayList<>();
    private long count;

    public Ends(int head, int tail) {
        this.head = head;
        this.tail = tail;
    }

    public void add(T item) {
        kept.add(new Numbered<>(++count, item));
        if (kept.size() > head + tail) {
            kept.remove(head);
        }
    }

    public List<Numbered<T>> kept() {
        return List.copyOf(kept);
    }

    /** How many were added. */
    public long count() {
        return count;
    }
}
