package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Region;

/**
 * Replaces components of the force on each atom of a group that is in a region: {@code fix setforce}. It reports the
 * total force on those atoms before the change.
 */
public final class SetForce extends ExternalForce {
    private final PartialVector force;
    private final Region region;

    public SetForce(Group group, PartialVector force, Region region) {
        super(group, 3);
        this.force = force;
        this.region = Regions.require(region);
    }

    @Override
    protected Action prepare(Plan plan) {
        return code -> {
            Vector value = force.at(code);
            if (plan.isMinimization()) {
                code.require(
                        Scalar.ZERO.below(value.dot(value)).not(),
                        "A minimisation can set forces only to zero, since no energy goes with others: use addforce");
            }
            return code.over(group(), atom -> {
                Regions.confine(atom, region);
                Vector before = tally(code, atom, atom.force());
                atom.setForce(force.choose(value, atom.force()));
                return results(Scalar.ZERO, before);
            });
        };
    }
}
