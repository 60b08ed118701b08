package org.whirlmd.dynamics;

import java.util.List;
import java.util.Optional;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * A spring on the centre of mass of a group: {@code fix spring}. Its energy is K (r - r0)^2 / 2, and its force is shared
 * among the atoms by mass. It reports the three components of the force on the group, and then the tension K (r - r0).
 * Positions are unwrapped, and axes that the point or offset leaves out do not count towards r.
 */
public final class Spring extends ExternalForce {
    private final Optional<Group> partner;
    private final double stiffness;
    private final PartialVector offset;
    private final double restLength;

    private Spring(Group group, Optional<Group> partner, double stiffness, PartialVector offset, double restLength) {
        super(group, 4);
        this.partner = partner;
        this.stiffness = Require.finite(stiffness, "A spring's stiffness");
        this.offset = offset;
        this.restLength = Require.notNegative(restLength, "A spring's length");
    }

    /** r is the distance from the group to a point. K is in force per distance. */
    public static Spring tether(Group group, double stiffness, PartialVector point, double restLength) {
        return new Spring(group, Optional.empty(), stiffness, point, restLength);
    }

    /** r is how far the partner's centre is from the group's centre plus the offset. The partner feels the reaction. */
    public static Spring couple(Group group, Group partner, double stiffness, PartialVector offset, double restLength) {
        if (group.equals(partner)) {
            throw new WhirlException("A spring cannot couple the group '" + group.name() + "' to itself");
        }
        return new Spring(group, Optional.of(partner), stiffness, offset, restLength);
    }

    @Override
    protected Action prepare(Plan plan) {
        return code -> {
            Vector given = offset.at(code);
            Mean own = Mean.centerOfMass(code, group());
            Optional<Mean> other = partner.map(atoms -> Mean.centerOfMass(code, atoms));
            Vector anchor = other.map(mean -> mean.value().minus(given)).orElse(given);
            Vector span = offset.choose(anchor.minus(own.value()), Vector.ZERO);
            Scalar length = span.norm(), stretch = length.minus(restLength), tension = stretch.times(stiffness);
            Vector force = span.times(tension.times(length.reciprocalOrZero()));
            share(code, group(), force, own);
            partner.ifPresent(atoms -> share(code, atoms, force.times(-1), other.orElseThrow()));
            return List.of(tension.times(stretch).times(0.5), force.x(), force.y(), force.z(), tension);
        };
    }

    private static void share(Code code, Group group, Vector force, Mean center) {
        Vector perMass = force.times(center.weight().reciprocalOrZero());
        code.forEach(group, atom -> atom.addForce(perMass.times(atom.mass())));
    }
}
