package org.whirlmd.analysis;

import java.util.List;
import org.whirlmd.model.Group;

/** Per-atom columns, restricted to a group. */
public record AtomProperties(Group group, List<AtomColumn> properties) implements Quantity {
    @Override
    public Layout layout() {
        return Layout.NONE.withAtomValues(properties.size());
    }

    @Override
    public double[][] perAtom(Snapshot now) {
        double[][] values = AtomColumn.valuesOf(properties, now);
        return Sums.columns(now.atoms(), group, values.length, (atom, columns) -> {
            for (int column = 0; column < values.length; column++) {
                columns[column][atom] = values[column][atom];
            }
        });
    }
}
