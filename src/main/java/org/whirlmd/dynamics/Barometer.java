package org.whirlmd.dynamics;

import java.util.Optional;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.model.Group;

/**
 * Which pressure a fix measures and controls: P V = sum(m u u) + W, for the whole system.
 *
 * @param motion gives the thermal velocities u; without it, the pressure has no kinetic part
 * @param potentials whether W has the virial of the potentials, with their tail correction
 * @param fixes whether W has the virial that fixes add
 */
public record Barometer(Optional<Thermometer> motion, boolean potentials, boolean fixes) {
    /** The whole pressure. */
    public static final Barometer TOTAL = new Barometer(Optional.of(Thermometer.of(Group.ALL)), true, true);

    /** P V in energy units, with a gauge for {@link #motion}. */
    Triangle measure(Code code, Optional<Gauge> gauge, boolean whole) {
        Triangle virial = virial(code, whole);
        return gauge.map(own -> own.measure(code))
                .orElse(Triangle.ZERO)
                .times(Scalar.of(code.plan().units().kineticEnergy()))
                .plus(virial);
    }

    /** W, in energy units. Unless whole, only its diagonal. */
    public Triangle virial(Code code, boolean whole) {
        Triangle added = code.addedVirial(whole);
        if (!potentials) {
            return fixes ? added : Triangle.ZERO;
        }
        return fixes ? code.virial(whole) : code.virial(whole).minus(added);
    }
}
