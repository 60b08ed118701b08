package org.whirlmd.analysis;

import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;

/** The centre of mass of a group, with crossings of periodic boundaries undone. That of an empty group is zero. */
public record CenterOfMass(Group group) implements Quantity {
    @Override
    public Layout layout() {
        return Layout.NONE.withVector(3);
    }

    @Override
    public double[] vector(Snapshot now) {
        Vec3 center = now.body(group).center();
        return new double[] {center.x(), center.y(), center.z()};
    }
}
