package org.whirlmd.analysis;

import org.whirlmd.model.Group;
import org.whirlmd.model.Tensor;

/** The sum of m v^2 / 2 over a group, in energy units, whatever its degrees of freedom. */
public final class KineticEnergy implements Quantity {
    private final Temperature motion;

    public KineticEnergy(Group group) {
        motion = new Temperature(group, Bias.NONE);
    }

    @Override
    public Layout layout() {
        return Layout.SCALAR;
    }

    @Override
    public double scalar(Snapshot now) {
        return 0.5 * Tensor.at(motion.vector(now), 0).trace();
    }

    @Override
    public boolean isExtensive(int index) {
        return true;
    }
}
