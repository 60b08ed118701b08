package org.whirlmd.dynamics.program;

import java.util.List;
import java.util.stream.IntStream;

/** Stands for one row of each {@link Table}. Reads and writes take effect at once, in the order of the calls. */
public final class Row {
    private final Atom pass;
    private final Scalar index;

    Row(Atom pass, Scalar index) {
        this.pass = pass;
        this.index = pass.let(index);
    }

    public List<Scalar> get(Table table) {
        return total(table, index, Scalar.ONE);
    }

    /** The first three columns. */
    public Vector vector(Table table) {
        return Vector.of(get(table)::get);
    }

    /** The sum of each column over some rows of a table, in their order. */
    List<Scalar> total(Table table, Scalar first, Scalar count) {
        return IntStream.range(0, table.width)
                .mapToObj(column -> pass.special(Op.FOLD, first, count, table.name + column))
                .toList();
    }

    public void set(Table table, List<Scalar> values) {
        for (int column = 0; column < table.width; column++) {
            pass.special(Op.STORE, values.get(column), index, table.name + column);
        }
    }

    public void set(Table table, Vector value) {
        set(table, value.components());
    }

    /** Three numbers from {@link Noise#uniform}, for a counter, a seed and the step. */
    Vector noise(Scalar counter, int seed) {
        return Vector.of(axis -> pass.special(Op.NOISE, counter, Scalar.of(axis), seed));
    }

    /** As {@link Atom#sum(Scalar)}. */
    public Scalar sum(Scalar formula) {
        return pass.sum(formula);
    }
}
