package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;

/**
 * Drives a flux of momentum, for the shear viscosity: {@code fix viscosity}, after Mueller-Plathe, Phys. Rev. E 59, 4894
 * (1999). Along one direction, an atom that moves forwards in the first layer collides with one that moves backwards in the
 * middle layer.
 */
public final class MomentumExchange extends LayerExchange {
    private final int direction;
    private final double speed;

    /** It picks the atoms that are closest to a speed along the direction; if that is infinite, the fastest. */
    public MomentumExchange(Group group, int interval, int direction, int axis, int layers, int swaps, double speed) {
        super(group, interval, axis, layers, swaps);
        this.direction = Require.between(direction, 0, 2, "The direction of a flow");
        this.speed = speed == Double.POSITIVE_INFINITY ? speed : Require.positive(speed, "The target speed");
    }

    /** The momentum that all swaps so far have given to the first layer. It is negative. */
    public double transferredMomentum() {
        return transferred();
    }

    @Override
    Scalar merit(Atom atom, int sign) {
        Scalar own = atom.velocity().get(direction).times(sign);
        return own.below(Scalar.ZERO)
                .choose(
                        NONE,
                        Double.isInfinite(speed) ? own : own.minus(speed).abs().negate());
    }

    @Override
    Vector colliding(Vector velocity) {
        return Vector.ZERO.with(direction, velocity.get(direction));
    }

    @Override
    Scalar gain(Plan plan, Mean atom, Vector common) {
        return atom.sum().minus(common.times(atom.weight())).get(direction).times(2);
    }
}
