package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;

/**
 * Resets the temperature when it has strayed from its target T0, {@code fix temp/rescale} in scripts. At steps that are
 * multiples of the interval, a T with |T - T0| above the window becomes T - fraction (T - T0).
 */
public final class ThresholdRescaling extends Rescaling {
    private final double window;
    private final double fraction;

    public ThresholdRescaling(Group group, Value temperature, long interval, double window, double fraction) {
        super(group, temperature, interval);
        this.window = Require.notNegative(window, "The window of a thermostat");
        this.fraction = Require.notNegative(fraction, "The fraction of a thermostat");
    }

    @Override
    Rule rule(Plan plan, Gauge gauge) {
        return (_, current, target) -> Scalar.of(window)
                .below(current.minus(target).abs())
                .choose(target.over(current).times(fraction).plus(1 - fraction), Scalar.ONE);
    }
}
