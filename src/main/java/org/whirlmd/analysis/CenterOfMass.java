package org.whirlmd.analysis;

import org.whirlmd.model.Group;

/** The centre of mass of a group, with crossings of periodic boundaries undone. That of an empty group is zero. */
public record CenterOfMass(Group group) implements Quantity {
    @Override
    public Layout layout() {
        return Layout.NONE.withVector(3);
    }

    @Override
    public double[] vector(Snapshot now) {
        return Sums.components(now.body(group).center());
    }
}
