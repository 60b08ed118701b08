package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;

/**
 * Lets the temperature decay towards its target T0, {@code fix temp/berendsen} in scripts (Berendsen et al., J. Chem.
 * Phys. 81, 3684, 1984). Each step multiplies T by 1 + (dt / damping) (T0 / T - 1). The fluctuations are smaller than
 * canonical ones; {@link StochasticRescaling} has the right ones.
 */
public final class BerendsenThermostat extends Rescaling {
    private final double damping;

    /** The damping is a time. */
    public BerendsenThermostat(Group group, Value temperature, double damping) {
        super(group, temperature, 1);
        this.damping = Require.positive(damping, "The damping time of a thermostat");
    }

    @Override
    Rule rule(Plan plan, Gauge gauge) {
        double rate = plan.timestep() / damping;
        return (_, current, target) -> target.over(current).times(rate).plus(1 - rate);
    }
}
