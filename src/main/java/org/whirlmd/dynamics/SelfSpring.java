package org.whirlmd.dynamics;

import java.util.List;
import java.util.function.Function;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Origins;

/**
 * Ties each atom of a group to its own origin: {@code fix spring/self}. The energy of an atom whose unwrapped position
 * is d away is K d^2 / 2. An atom without an origin takes the position that it has as a run starts.
 */
public final class SelfSpring extends ExternalForce {
    private final PartialVector stiffness;
    private final Origins origins;

    /** The stiffness is K in force per distance, along each axis on which the springs act. */
    public SelfSpring(Group group, PartialVector stiffness, Origins origins) {
        super(group, 0);
        this.stiffness = stiffness;
        this.origins = origins;
    }

    @Override
    public boolean followsGroup() {
        return false;
    }

    @Override
    protected Action prepare(Plan plan) {
        origins.admit(group(), atom -> plan.atoms().unwrapped(atom, plan.box()));
        Function<Atom, Vector> origin = plan.origins(origins, stiffness::has);
        return code -> code.over(group(), atom -> {
            Vector moved = atom.unwrapped().minus(origin.apply(atom));
            Vector force = stiffness.at(code).times(-1).times(moved);
            Scalar energy = tally(code, atom, force.dot(moved)).times(-0.5);
            atom.addForce(force);
            return List.of(energy);
        });
    }
}
