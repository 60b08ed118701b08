package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Moment;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.model.Group;

/** Newton's equations by velocity Verlet, {@code fix nve} in scripts: half a kick, a drift, new forces, half a kick. */
public record Verlet(Group group) implements Fix {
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
        plan.on(Moment.DEPART, code -> {
            code.halfKick(group);
            code.drift(group);
        });
        plan.on(Moment.ARRIVE, code -> code.halfKick(group));
    }
}
