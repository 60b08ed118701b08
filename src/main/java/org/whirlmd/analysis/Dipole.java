package org.whirlmd.analysis;

import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;

/**
 * The dipole moment of a group's charges, with crossings of periodic boundaries undone. The scalar is its length.
 *
 * @param aboutMass whether a net charge counts from the centre of mass, rather than from the mean position
 */
public record Dipole(Group group, boolean aboutMass) implements Quantity {
    @Override
    public Layout layout() {
        return Layout.SCALAR.withVector(3);
    }

    @Override
    public double scalar(Snapshot now) {
        return Vec3.at(now.vector(this), 0).norm();
    }

    @Override
    public double[] vector(Snapshot now) {
        return Sums.components(now.body(group).dipole(aboutMass));
    }
}
