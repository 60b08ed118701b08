package org.whirlmd.dynamics;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Moment;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;

/**
 * Mirrors, {@code fix wall/reflect} in scripts. An atom that has drifted behind one is put as far in front of it, and its
 * velocity along the axis changes sign.
 *
 * @param positions each wall's coordinate along its axis, which must not be periodic
 */
public record ReflectingWalls(Group group, Map<Side, Value> positions) implements Fix {
    public ReflectingWalls {
        positions = Collections.unmodifiableMap(new TreeMap<>(positions));
    }

    @Override
    public boolean followsGroup() {
        return true;
    }

    @Override
    public void plan(Plan plan) {
        positions.forEach((side, position) -> {
            side.require(plan.box(), false);
            plan.on(
                    Moment.MOVED,
                    code -> code.forEach(group, atom -> {
                        Scalar distance = side.distance(atom, position.at(code));
                        atom.onlyIf(distance.below(Scalar.ZERO));
                        atom.setPosition(atom.position().plus(side.normal(distance.times(-2))));
                        Vector velocity = atom.velocity();
                        atom.setVelocity(velocity.with(
                                side.axis(), velocity.get(side.axis()).negate()));
                    }));
        });
    }
}
