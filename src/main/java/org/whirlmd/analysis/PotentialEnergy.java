package org.whirlmd.analysis;

import java.util.Set;
import org.whirlmd.model.Contribution;

/** The potential energy of the whole system from some sources. The pair energy includes its tail correction. */
public record PotentialEnergy(Set<Contribution> sources) implements Quantity {
    @Override
    public Layout layout() {
        return Layout.SCALAR;
    }

    @Override
    public double scalar(Snapshot now) {
        return now.thermo().energyOf(sources);
    }

    @Override
    public boolean isExtensive(int index) {
        return true;
    }
}
