package org.whirlmd.dynamics.program;

import java.util.List;
import java.util.stream.Stream;
import org.whirlmd.dynamics.minimize.Minimizer;
import org.whirlmd.model.Units;

/**
 * How the atoms of one run move.
 *
 * @param rampStart the step at which ramps have their first value
 * @param rampEnd the step at which ramps have their last value
 * @param tailVirial what pairs beyond the cutoff add to each diagonal component of the virial, times the volume
 */
public record Dynamics(Units units, double timestep, List<Fix> fixes, long rampStart, long rampEnd, double tailVirial) {
    public Dynamics {
        fixes = List.copyOf(fixes);
    }

    /** With one more fix, after the others. */
    public Dynamics with(Fix fix) {
        List<Fix> more = Stream.concat(fixes.stream(), Stream.of(fix)).toList();
        return new Dynamics(units, timestep, more, rampStart, rampEnd, tailVirial);
    }

    public boolean isMinimization() {
        return fixes.stream().anyMatch(Minimizer.class::isInstance);
    }

    /** With no ramps and no tail correction. */
    public static Dynamics of(Units units, double timestep, Fix... fixes) {
        return new Dynamics(units, timestep, List.of(fixes), 0, 0, 0);
    }
}
