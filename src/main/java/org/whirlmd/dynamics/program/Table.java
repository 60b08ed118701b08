package org.whirlmd.dynamics.program;

/**
 * Rows of numbers that belong to no atom, such as the state of rigid bodies. A table is not sorted with the atoms, and
 * stays where they are for one run. See {@link Aggregates}.
 */
public final class Table {
    /** Gives the values with which a table starts. */
    @FunctionalInterface
    public interface Entries {
        double at(int row, int column);
    }

    static final Entries ZEROS = (_, _) -> 0;

    /** The number of its first column among those of all tables. */
    final int name;

    final int width;

    /** Whether any pass over atoms reads it. */
    boolean readByAtoms;

    /** What the {@link Store} is to give it. */
    Entries entries = ZEROS;

    int rows, first;

    Table(int name, int width) {
        this.name = name;
        this.width = width;
    }

    /** Takes effect when the store is next laid out. */
    void refill(int count, Entries values) {
        rows = count;
        entries = values;
    }

    /** Where a column begins in the store. */
    int start(int column) {
        return first + column * rows;
    }
}
