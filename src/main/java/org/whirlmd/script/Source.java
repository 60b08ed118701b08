package org.whirlmd.script;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.whirlmd.analysis.Layout;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;
import org.whirlmd.model.WhirlException;

/**
 * A compute, fix or variable with its values at the current step. Indices count from 1, and every misfit is an error
 * that names the source. Callers must not change the arrays that they get.
 *
 * @param name as scripts refer to it: {@code c_ID}, {@code f_ID} or {@code v_name}
 * @param remembered whether the values hold for the whole step, as those of computes do
 * @param witness sees each global vector or array that is read, as columns
 */
record Source(
        String name, Quantity quantity, boolean remembered, Supplier<Snapshot> now, Consumer<double[][]> witness) {
    Source(String name, Quantity quantity, boolean remembered, Supplier<Snapshot> now) {
        this(name, quantity, remembered, now, _ -> {});
    }

    Layout layout() {
        return quantity.layout();
    }

    double scalar() {
        require(layout().scalar(), "global scalar");
        return remembered ? now.get().scalar(quantity) : quantity.scalar(now.get());
    }

    double[] vector() {
        require(layout().vector(), "global vector");
        double[] vector = remembered ? now.get().vector(quantity) : quantity.vector(now.get());
        witness.accept(new double[][] {vector});
        return vector;
    }

    /** The global array, as its columns. */
    double[][] array() {
        require(layout().arrayColumns() > 0, "global array");
        double[][] array = remembered ? now.get().array(quantity) : quantity.array(now.get());
        witness.accept(array);
        return array;
    }

    double element(int index) {
        double[] vector = vector();
        return vector[within(index, vector.length, "elements")];
    }

    double[] column(int column) {
        double[][] array = array();
        return array[within(column, array.length, "columns")];
    }

    double element(int row, int column) {
        double[] values = column(column);
        return values[within(row, values.length, "rows")];
    }

    /** A column of the per-atom array, or with 0 the per-atom vector, in the order of {@code Atoms}. */
    double[] perAtom(int column) {
        int index = atomColumnIndex(column);
        return (remembered ? now.get().perAtom(quantity) : quantity.perAtom(now.get()))[index];
    }

    /** Checks that {@link #perAtom} has this column. */
    int atomColumnIndex(int column) {
        require(layout().isPerAtom(), "per-atom values");
        require(
                column == 0 ? layout().atomVector() : layout().atomColumns() > 0,
                "per-atom " + (column == 0 ? "vector: it needs a column index" : "array: it takes no index"));
        return column == 0 ? 0 : within(column, layout().atomColumns(), "per-atom columns");
    }

    /** A column of the values for bonded terms, or with 0 the only one. */
    double[] perTerm(int column) {
        return now.get().perTerm(quantity)[termColumnIndex(column)];
    }

    /** Checks that {@link #perTerm} has this column. */
    int termColumnIndex(int column) {
        int columns = layout().termColumns();
        require(columns > 0, "local values");
        require(column > 0 || columns == 1, "local vector: it needs a column index");
        return within(Math.max(1, column), columns, "local columns");
    }

    void require(boolean present, String what) {
        if (!present) {
            throw new WhirlException(name + " has no " + what);
        }
    }

    /** Returns the index counted from 0. */
    int within(int index, int size, String what) {
        if (index < 1 || index > size) {
            throw new WhirlException(
                    name + " has " + size + " " + what + ", so the index " + index + " is out of range");
        }
        return index - 1;
    }
}
