package org.whirlmd.analysis;

import org.whirlmd.model.Body;
import org.whirlmd.model.Group;

/** The sum of m v over a group, in mass times velocity units. */
public record Momentum(Group group) implements Quantity {
    @Override
    public Layout layout() {
        return Layout.NONE.withVector(3);
    }

    @Override
    public double[] vector(Snapshot now) {
        Body body = now.body(group);
        return Sums.components(body.velocity().times(body.mass()));
    }

    @Override
    public boolean isExtensive(int index) {
        return true;
    }
}
