package org.whirlmd.dynamics;

import java.util.Optional;
import java.util.OptionalDouble;
import org.whirlmd.model.Group;
import org.whirlmd.model.Region;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/**
 * Which temperature a fix measures and controls: T = sum(m u^2) / (f k) over a group, where u is the thermal part of an
 * atom's velocity. For N atoms that are thermal along n of d axes, f = n (N - removed / d).
 *
 * @param axes 1 for each axis along which motion is thermal, and 0 for the others
 * @param removesDrift whether the velocity of the group's centre of mass is left out
 * @param region only the atoms inside it are thermal; with one, atoms are counted at each measurement
 * @param removed the degrees of freedom to take off besides those of the run's constraints; by default those of the centre of mass
 * @param streaming a flow that is left out
 */
public record Thermometer(
        Group group,
        Vec3 axes,
        boolean removesDrift,
        Optional<Region> region,
        OptionalDouble removed,
        Optional<Streaming> streaming) {
    public Thermometer {
        if (!axes.times(axes).equals(axes)) {
            throw new WhirlException("Each axis of a temperature must be 0 or 1, unlike " + axes);
        }
    }

    /** All motion of a group is thermal. */
    public static Thermometer of(Group group) {
        return new Thermometer(
                group, new Vec3(1, 1, 1), false, Optional.empty(), OptionalDouble.empty(), Optional.empty());
    }

    public Thermometer along(Vec3 thermalAxes) {
        return new Thermometer(group, thermalAxes, removesDrift, region, removed, streaming);
    }

    public Thermometer withoutDrift() {
        return new Thermometer(group, axes, true, region, removed, streaming);
    }

    public Thermometer inside(Region where) {
        return new Thermometer(group, axes, removesDrift, Optional.of(where), removed, streaming);
    }

    public Thermometer removing(double freedom) {
        return new Thermometer(group, axes, removesDrift, region, OptionalDouble.of(freedom), streaming);
    }

    public Thermometer relativeTo(Streaming flow) {
        return new Thermometer(group, axes, removesDrift, region, removed, Optional.of(flow));
    }
}
