package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Moment;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;

/**
 * {@link Verlet}, with no atom moving more than a given distance in a step: {@code fix nve/limit}. After each half kick,
 * a velocity that is too high for that is scaled down.
 */
public final class LimitedVerlet implements Fix {
    private final Group group;
    private final double distance;
    private final double[] count = new double[1];

    /** The distance is in length units. */
    public LimitedVerlet(Group group, double distance) {
        this.group = group;
        this.distance = Require.positive(distance, "The longest move in a step");
    }

    /** How often a velocity has been scaled down in the current or last run. */
    public double limitedCount() {
        return count[0];
    }

    @Override
    public Group group() {
        return group;
    }

    @Override
    public boolean integrates() {
        return true;
    }

    @Override
    public boolean followsGroup() {
        return true;
    }

    @Override
    public void plan(Plan plan) {
        Cell limited = plan.keep(count).getFirst();
        plan.on(Moment.SETUP, code -> code.set(limited, Scalar.ZERO));
        plan.on(Moment.DEPART, code -> {
            Scalar now = kick(code);
            code.drift(group);
            code.set(limited, limited.plus(now));
        });
        plan.on(Moment.ARRIVE, code -> code.set(limited, limited.plus(kick(code))));
    }

    /** Returns how many atoms were too fast. */
    private Scalar kick(Code code) {
        Scalar topSpeed = Scalar.of(distance / code.plan().timestep());
        code.halfKick(group);
        return code.over(group, atom -> {
            Vector velocity = atom.velocity();
            Scalar speed2 = velocity.dot(velocity);
            atom.onlyIf(topSpeed.squared().below(speed2));
            atom.setVelocity(velocity.times(topSpeed.over(speed2.sqrt())));
            return atom.sum(Scalar.ONE);
        });
    }
}
