package org.whirlmd.dynamics;

import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Moment;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Origins;
import org.whirlmd.model.WhirlException;

/** Moves the atoms of a group as a {@link Motion} prescribes, whatever their forces: {@code fix move}. */
public final class Move implements Fix {
    private final Group group;
    private final Motion motion;
    private final Origins origins;
    private final long startStep;

    /**
     * A motion that may be under way already.
     *
     * @param origins the unwrapped positions of the atoms when the motion began
     * @param startStep the step at which it began; the time since then is counted in steps of the current length
     */
    public Move(Group group, Motion motion, Origins origins, long startStep) {
        this.group = group;
        this.motion = motion;
        this.origins = origins;
        this.startStep = startStep;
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
    public void plan(Plan plan) {
        admitAtoms(plan);
        Value time = code -> code.step().minus((double) startStep).times(plan.timestep());
        switch (motion) {
            case Motion.Linear(PartialVector velocity) -> translate(plan, velocity.times(time), velocity);
            case Motion.Wiggle(PartialVector amplitude, double period) ->
                translate(
                        plan,
                        amplitude.times(periodic(plan, period, Math::sin)),
                        amplitude.times(periodic(plan, period, angle -> 2 * Math.PI / period * Math.cos(angle))));
            case Motion.Given(PartialVector displacement, PartialVector velocity) ->
                translate(plan, displacement, velocity);
            case Motion.Rotate rotation -> rotate(plan, rotation, time);
        }
    }

    private void admitAtoms(Plan plan) {
        Atoms atoms = plan.atoms();
        if (plan.firstStep() == startStep) {
            origins.admit(group, atom -> atoms.unwrapped(atom, plan.box()));
        }
        atoms.ranks()
                .check(() -> atoms.indices()
                        .filter(atom -> group.contains(atoms, atom) && !origins.has(atom))
                        .findFirst()
                        .ifPresent(atom -> {
                            throw new WhirlException("Atom " + atoms.ids()[atom] + " joined the group '" + group.name()
                                    + "' after its prescribed motion began: define the motion again");
                        }));
    }

    private Value periodic(Plan plan, double period, DoubleUnaryOperator ofAngle) {
        return Value.ofStep(
                step -> ofAngle.applyAsDouble(2 * Math.PI / period * ((double) (step - startStep) * plan.timestep())));
    }

    private void translate(Plan plan, PartialVector displacement, PartialVector velocity) {
        Function<Atom, Vector> origin = plan.origins(origins, displacement::has);
        Function<Atom, Vector> kicked = atom -> {
            Scalar kick =
                    Scalar.of(plan.timestep() / 2 * plan.units().acceleration()).over(atom.mass());
            Vector own = atom.velocity();
            return velocity.choose(
                    own, displacement.choose(own, own.plus(atom.force().times(kick))));
        };
        plan.on(
                Moment.DEPART,
                code -> code.forEach(group, atom -> {
                    Vector shift = displacement.at(code), given = velocity.at(code);
                    requirePlanar(code, shift.z().abs().plus(given.z().abs()));
                    atom.setVelocity(velocity.choose(given, kicked.apply(atom)));
                    Vector gap = origin.apply(atom).plus(shift).minus(atom.unwrapped());
                    atom.setPosition(atom.position()
                            .plus(displacement.choose(gap, atom.velocity().times(plan.timestep()))));
                }));
        plan.on(Moment.ARRIVE, code -> code.forEach(group, atom -> atom.setVelocity(kicked.apply(atom))));
    }

    private void rotate(Plan plan, Motion.Rotate rotation, Value time) {
        Function<Atom, Vector> origin = plan.origins(origins, _ -> true);
        Value sine = periodic(plan, rotation.period(), Math::sin),
                cosine = periodic(plan, rotation.period(), Math::cos);
        Vector point = Vector.of(rotation.point()),
                axis = Vector.of(rotation.axis()),
                drift = Vector.of(rotation.velocity());
        plan.on(
                Moment.DEPART,
                code -> code.forEach(group, atom -> {
                    requirePlanar(code, new Vector(axis.x(), axis.y(), drift.z()).norm());
                    Vector arm = origin.apply(atom).minus(point),
                            along = axis.times(arm.dot(axis)),
                            across = arm.minus(along);
                    Vector turned = atom.let(across.times(cosine.at(code))
                            .plus(axis.cross(across).times(sine.at(code))));
                    Vector place =
                            point.plus(drift.times(time.at(code))).plus(along).plus(turned);
                    atom.setPosition(atom.position().plus(place.minus(atom.unwrapped())));
                    atom.setVelocity(axis.times(2 * Math.PI / rotation.period())
                            .cross(turned)
                            .plus(drift));
                }));
    }

    private static void requirePlanar(Code code, Scalar outOfPlane) {
        if (code.plan().box().dimension() == 2) {
            code.require(
                    outOfPlane.choose(Scalar.ZERO, Scalar.ONE), "A prescribed motion in 2-D must stay in the xy plane");
        }
    }
}
