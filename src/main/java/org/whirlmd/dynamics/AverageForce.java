package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.model.Group;
import org.whirlmd.model.Region;

/**
 * Gives each atom of a group that is in a region the mean force on those atoms, plus an extra force: {@code fix
 * aveforce}. Components that the extra force leaves out stay as they are. It reports the total force before the change.
 */
public final class AverageForce extends ExternalForce {
    private final PartialVector extra;
    private final Region region;

    public AverageForce(Group group, PartialVector extra, Region region) {
        super(group, 3);
        this.extra = extra;
        this.region = Regions.require(region);
    }

    @Override
    protected Action prepare(Plan plan) {
        return code -> {
            Mean mean = code.over(group(), atom -> {
                Regions.confine(atom, region);
                return Mean.of(atom, atom.force(), Scalar.ONE);
            });
            code.forEach(group(), atom -> {
                Regions.confine(atom, region);
                atom.setForce(extra.choose(mean.value().plus(extra.at(code)), atom.force()));
            });
            return results(Scalar.ZERO, mean.sum());
        };
    }
}
