package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;

/**
 * Drives a heat flux, for the thermal conductivity: {@code fix thermal/conductivity}, after Mueller-Plathe, J. Chem.
 * Phys. 106, 6082 (1997). The hottest atom of the first layer collides with the coldest of the middle one.
 */
public final class HeatExchange extends LayerExchange {
    public HeatExchange(Group group, int interval, int axis, int layers, int swaps) {
        super(group, interval, axis, layers, swaps);
    }

    /** The kinetic energy that all swaps so far have taken from the first layer to the middle one. */
    public double transferredEnergy() {
        return transferred();
    }

    @Override
    Scalar merit(Atom atom, int sign) {
        Vector velocity = atom.velocity();
        return velocity.dot(velocity).times(atom.mass()).times(sign);
    }

    @Override
    Vector colliding(Vector velocity) {
        return velocity;
    }

    @Override
    Scalar gain(Plan plan, Mean atom, Vector common) {
        return common.dot(common.times(atom.weight()).minus(atom.sum()))
                .times(2 * plan.units().kineticEnergy());
    }
}
