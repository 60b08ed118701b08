package org.whirlmd.dynamics.program;

/**
 * Rows of numbers that belong to no atom, such as the state of rigid bodies. A table is not sorted with the atoms, stays
 * where they are for one run, and can be read and written at any row. See {@link Plan#table} and {@link Code#overRows}.
 */
public final class Table {
    final int rows, width;
    private final int first;

    Table(int first, int rows, int width) {
        this.first = first;
        this.rows = rows;
        this.width = width;
    }

    /** Where a column begins in the program's store. */
    int start(int column) {
        return first + column * rows;
    }
}
