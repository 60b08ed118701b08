package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Column;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Region;

/**
 * Adds the force F = q E of a uniform field to each atom of a group that is in a region: {@code fix efield}. It reports
 * the total of those forces. With unwrapped positions x, each atom has the virial F x and the energy -F . x.
 */
public final class ElectricField extends ExternalForce {
    private final PartialVector field;
    private final Region region;

    /** The field is in the unit that {@link org.whirlmd.model.Units#fieldForce} converts. */
    public ElectricField(Group group, PartialVector field, Region region) {
        super(group, 3);
        this.field = field;
        this.region = Regions.require(region);
    }

    @Override
    protected Action prepare(Plan plan) {
        Column charges = plan.column(Atoms::charges);
        return code -> code.over(group(), atom -> {
            Regions.confine(atom, region);
            Vector force =
                    atom.let(field.at(code).times(plan.units().fieldForce()).times(atom.get(charges)));
            Vector position = atom.unwrapped();
            addVirial(atom, Triangle.outer(force, position));
            atom.addForce(force);
            return results(tally(code, atom, force.dot(position)).negate(), tally(code, atom, force));
        });
    }
}
