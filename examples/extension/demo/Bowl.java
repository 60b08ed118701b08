package demo;

import org.whirlmd.dynamics.ExternalForce;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;

/** Pulls each atom towards the origin, with the energy k r^2 / 2. */
public final class Bowl extends ExternalForce {
    private final Value stiffness;

    public Bowl(Group group, Value stiffness) {
        super(group, 3);
        this.stiffness = stiffness;
    }

    @Override
    protected Action prepare(Plan plan) {
        return code -> code.over(group(), atom -> {
            Vector pull = atom.unwrapped().times(stiffness.at(code).negate());
            atom.addForce(pull);
            return results(tally(code, atom, pull.dot(atom.unwrapped())).times(-0.5), tally(code, atom, pull));
        });
    }
}
