package org.whirlmd.model;

import java.util.Arrays;
import java.util.function.Consumer;

/** Numbers that {@link Atoms#attach} keeps with each atom. New atoms start with zeros. */
public final class AtomValues implements AutoCloseable {
    private final int width;
    private final Consumer<AtomValues> detach;
    private double[] values = {};

    AtomValues(int width, int capacity, Consumer<AtomValues> detach) {
        this.width = width;
        this.detach = detach;
        reserve(capacity);
    }

    /** The live array, one atom's numbers after another's. It is replaced when atoms are added. */
    public double[] values() {
        return values;
    }

    void reserve(int capacity) {
        values = Arrays.copyOf(values, Math.multiplyExact(width, capacity));
    }

    void rearrange(Mover order) {
        values = order.move(values, width);
    }

    void clear(int from, int to) {
        Arrays.fill(values, width * from, width * to, 0);
    }

    void copy(int from, int to) {
        System.arraycopy(values, width * from, values, width * to, width);
    }

    /** Stops following the atoms. */
    @Override
    public void close() {
        detach.accept(this);
    }
}
