package org.whirlmd.analysis;

import org.whirlmd.model.Group;
import org.whirlmd.model.Tensor;

/**
 * The radius of gyration of a group, Rg^2 = sum(m |r - c|^2) / sum(m) about its centre of mass c. The vector is the
 * tensor whose trace is Rg^2, as xx, yy, zz, xy, xz, yz.
 */
public record Gyration(Group group) implements Quantity {
    @Override
    public Layout layout() {
        return Layout.SCALAR.withVector(6);
    }

    @Override
    public double scalar(Snapshot now) {
        return Math.sqrt(Tensor.at(now.vector(this), 0).trace());
    }

    @Override
    public double[] vector(Snapshot now) {
        return Sums.components(now.body(group).gyration());
    }
}
