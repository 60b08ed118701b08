package org.whirlmd.script;

import org.whirlmd.analysis.Layout;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Snapshot;

/** A variable, for commands that take computes, fixes and variables alike. */
record VariableQuantity(Variables variables, String name) implements Quantity {
    @Override
    public Layout layout() {
        return switch (variables.kind(name)) {
            case SCALAR -> Layout.SCALAR;
            case VECTOR -> Layout.NONE.withVector(Layout.VARIABLE);
            case PER_ATOM -> Layout.ATOM_VECTOR;
        };
    }

    @Override
    public double scalar(Snapshot now) {
        return variables.value("v_" + name);
    }

    @Override
    public double[] vector(Snapshot now) {
        return variables.vector(name);
    }

    @Override
    public double[][] perAtom(Snapshot now) {
        return new double[][] {variables.perAtom(name)};
    }
}
