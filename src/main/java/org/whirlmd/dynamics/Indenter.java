package org.whirlmd.dynamics;

import java.util.List;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;

/**
 * A soft body that pushes atoms out of itself: {@code fix indent}. An atom at the depth d has the energy K d^3 / 3, and
 * so feels the force K d^2. It reports the total force on the indenter.
 */
public final class Indenter extends ExternalForce {
    /** How deep an atom is in the indenter, which is negative outside it, and the unit vector along the way out. */
    public record Contact(Scalar depth, Vector outward) {}

    /** The form and place of an indenter. */
    @FunctionalInterface
    public interface Shape {
        Contact contact(Code code, Atom atom);
    }

    private final double stiffness;
    private final Shape shape;

    /** The stiffness is K, in force per distance squared. */
    public Indenter(Group group, double stiffness, Shape shape) {
        super(group, 3);
        this.stiffness = Require.notNegative(stiffness, "An indenter's force constant");
        this.shape = shape;
    }

    /** All that lies behind a plane at this coordinate. */
    public static Shape plane(Side side, Value position) {
        return (code, atom) ->
                new Contact(side.distance(atom, position.at(code)).negate(), side.normal(Scalar.ONE));
    }

    /**
     * A sphere; or, if the centre leaves an axis out, an endless cylinder along it. Atoms see its nearest periodic image.
     *
     * @param hollow whether the indenter is all but that shape, and so holds the atoms in it
     */
    public static Shape round(PartialVector center, Value radius, boolean hollow) {
        return (code, atom) -> {
            Vector arm = center.choose(atom.wrapped().minus(center.at(code)), Vector.ZERO);
            // An edge has no component along later axes, so each step leaves those before it intact.
            for (int axis = 2; axis >= 0; axis--) {
                if (center.has(axis) && code.plan().box().isPeriodic(axis)) {
                    Scalar images =
                            arm.get(axis).over(code.edges().get(axis)).plus(0.5).floor();
                    arm = arm.minus(code.edges().times(Vector.ZERO.with(axis, images)));
                }
            }
            arm = center.choose(arm, Vector.ZERO);
            Scalar distance = arm.norm();
            double sign = hollow ? -1 : 1;
            return new Contact(
                    radius.at(code).minus(distance).times(sign),
                    arm.times(distance.reciprocalOrZero().times(sign)));
        };
    }

    @Override
    protected Action prepare(Plan plan) {
        return code -> code.over(group(), atom -> {
            Contact contact = shape.contact(code, atom);
            atom.onlyIf(Scalar.ZERO.below(contact.depth()));
            Scalar push = contact.depth().squared().times(stiffness);
            Vector force = contact.outward().times(push);
            List<Scalar> results = results(
                    tally(code, atom, push.times(contact.depth())).over(3),
                    tally(code, atom, force).times(-1));
            atom.addForce(force);
            return results;
        });
    }
}
