package org.whirlmd;

import org.whirlmd.dynamics.ExternalForce;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;

/** Pulls each atom towards a point, with the energy k r^2 / 2. Reports the total pull. */
final class HarmonicTrap extends ExternalForce {
    private final Vec3 center;
    private final Value stiffness;

    HarmonicTrap(Group group, Vec3 center, Value stiffness) {
        super(group, 3);
        this.center = center;
        this.stiffness = stiffness;
    }

    @Override
    protected Action prepare(Plan plan) {
        return code -> code.over(group(), atom -> {
            Vector arm = atom.unwrapped().minus(Vector.of(center));
            Vector pull = arm.times(stiffness.at(code).negate());
            Scalar energy = tally(code, atom, pull.dot(arm)).times(-0.5);
            Vector total = tally(code, atom, pull);
            atom.addForce(pull);
            return results(energy, total);
        });
    }
}
