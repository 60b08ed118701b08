package org.whirlmd.dynamics.constraint;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.dynamics.Reservoir;
import org.whirlmd.dynamics.program.Aggregates;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Moment;
import org.whirlmd.dynamics.program.Noise;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Row;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Table;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;

/**
 * The bodies of a {@link Rigid} during one run. A step is velocity Verlet for each body's centre and angular momentum.
 * The second half kick comes right after the forces, so that the virial is that of the whole step.
 */
final class RigidMotion {
    private final Rigid rigid;
    private final Plan plan;
    private final Units units;
    private final Ranks ranks;

    /** For how many bodies this process gives the first entries. */
    private final int count;

    private final Members members;
    private final Aggregates bodies;

    /** The angular momentum and the spin are along the axes of space. */
    private final Table mass, center, velocity, orientation, momentum, spin, force, torque;

    /** The rates of change of velocity and spin, where the virial needs them. */
    private final Table acceleration, spinRate;

    private final Function<Row, Vector> moments, inverseMoments, forceMask, torqueMask;

    /** The factors by which these have changed a motion are applied to the bodies only as they depart. */
    private final Optional<Reservoir.Steps> translation, rotation;

    RigidMotion(Rigid rigid, Bodies parts, Plan plan) {
        this.rigid = rigid;
        this.plan = plan;
        units = plan.units();
        ranks = plan.atoms().ranks();
        List<Pose> ofParts = parts.measure().parallelStream()
                .map(body -> Pose.of(body, parts.rotations(body)))
                .toList();
        members = new Members(plan, parts, ofParts);
        bodies = new Aggregates(
                plan,
                rigid.group(),
                members::numbers,
                ranks.max(ofParts.stream().mapToInt(Pose::members).max().orElse(0)),
                6);
        int[] numbers = bodies.own();
        count = numbers.length;
        List<Pose> poses = Arrays.stream(numbers)
                .mapToObj(number -> ofParts.get(Arrays.binarySearch(parts.numbers, number)))
                .toList();
        mass = bodies.table(1, (body, _) -> poses.get(body).mass());
        orientation = bodies.table(4, (body, index) -> poses.get(body).orientation(index));
        center = table(body -> poses.get(body).center());
        velocity = table(body -> poses.get(body).velocity().times(rigid.translationAxes()));
        momentum = table(body -> poses.get(body).momentum().times(rigid.rotationAxes()));
        spin = table(_ -> Vec3.ZERO);
        force = table(_ -> Vec3.ZERO);
        torque = table(_ -> Vec3.ZERO);
        acceleration = table(_ -> Vec3.ZERO);
        spinRate = table(_ -> Vec3.ZERO);
        moments = parameter(body -> poses.get(body).moments());
        inverseMoments = parameter(body -> poses.get(body).inverseMoments());
        forceMask = parameter(body -> rigid.forceMask(numbers[body]));
        torqueMask = parameter(body -> rigid.torqueMask(numbers[body]));
        int rotations = ranks.sum(poses.stream()
                .mapToInt(pose -> (int) IntStream.range(0, 3)
                        .filter(axis -> pose.moments().get(axis) > 0)
                        .count())
                .sum());
        translation =
                rigid.translation.map(own -> own.new Steps(plan, plan.box().dimension() * parts.count));
        rotation = rigid.rotation.filter(_ -> rotations > 0).map(own -> own.new Steps(plan, rotations));
    }

    void enlist() {
        plan.on(Moment.DEPART, this::depart);
        plan.on(Moment.MOVED, this::place);
        plan.on(rigid.sumsEarly ? Moment.FORCED : Moment.CONSTRAIN, this::sumForces);
        plan.on(Moment.CONSTRAIN, this::arrive);
        plan.onCarry((code, map) -> bodies.forEach(code, body -> body.set(center, map.apply(body.vector(center)))));
    }

    private void depart(Code code) {
        Scalar slower = translation.map(own -> own.depart(code)).orElse(Scalar.ONE);
        Scalar calmer = rotation.map(own -> own.depart(code)).orElse(Scalar.ONE);
        bodies.forEach(code, body -> {
            Vector moving = body.vector(velocity)
                    .times(slower)
                    .plus(body.vector(force)
                            .times(halfKick().over(body.get(mass).getFirst())));
            Vector turning =
                    body.vector(momentum).times(calmer).plus(body.vector(torque).times(halfKick()));
            Vector inverse = inverseMoments.apply(body);
            Quaternion turned =
                    rigid.rotor.turn(Quaternion.of(body.get(orientation)), turning, inverse, plan.timestep());
            body.set(center, body.vector(center).plus(moving.times(plan.timestep())));
            body.set(velocity, moving);
            body.set(momentum, turning);
            body.set(orientation, turned.components());
            body.set(spin, Rotor.spin(turned, turning, inverse));
        });
    }

    private void place(Code code) {
        bodies.forMembers(code, (atom, body) -> {
            Vector arm = atom.let(Quaternion.of(body.get(orientation)).toSpace(members.offset(atom)));
            atom.setUnwrapped(body.vector(center).plus(arm));
            atom.setVelocity(body.vector(velocity).plus(body.vector(spin).cross(arm)));
        });
    }

    private void sumForces(Code code) {
        bodies.tally(code, (atom, body) -> {
            Vector pushed = atom.force(), twisted = arm(atom, body).cross(pushed);
            return Stream.concat(pushed.components().stream(), twisted.components().stream())
                    .toList();
        });
    }

    private void arrive(Code code) {
        boolean virial = rigid.countsVirial && code.wantsVirial();
        List<Scalar> kinetic = bodies.over(code, body -> kick(code, body, virial));
        Scalar slower = translation.map(own -> own.arrive(code, kinetic.get(0))).orElse(Scalar.ONE);
        Scalar calmer = rotation.map(own -> own.arrive(code, kinetic.get(1))).orElse(Scalar.ONE);
        bodies.forMembers(code, (atom, body) -> {
            Vector arm = atom.let(arm(atom, body)), turning = body.vector(spin).times(calmer);
            Vector around = turning.cross(arm);
            if (virial) {
                // The constraint force is what the atom's acceleration takes besides the other forces.
                Vector needed = body.vector(acceleration)
                        .plus(body.vector(spinRate).cross(arm))
                        .plus(turning.cross(around))
                        .times(atom.mass().over(units.acceleration()));
                atom.addVirial(Triangle.outer(arm, needed.minus(atom.force())));
            }
            atom.setVelocity(body.vector(velocity).times(slower).plus(around));
        });
    }

    /** Returns twice the kinetic energies of translation and of rotation, if a thermostat needs them. */
    private List<Scalar> kick(Code code, Row body, boolean virial) {
        List<Scalar> total = bodies.total(body);
        Vector pushed = Vector.of(total::get), twisted = Vector.of(axis -> total.get(3 + axis));
        Scalar heavy = body.get(mass).getFirst(), time = code.isStarting() ? Scalar.ZERO : halfKick();
        Vector moving = body.vector(velocity), turning = body.vector(momentum), inverse = inverseMoments.apply(body);
        Quaternion axes = Quaternion.of(body.get(orientation));
        if (rigid.solvent.isPresent()) {
            Rigid.Solvent solvent = rigid.solvent.get();
            Vector masses = Vector.of(_ -> heavy);
            pushed =
                    pushed.plus(jostle(code, solvent, masses, moving.times(heavy), bodies.noise(body, solvent.seed())));
            twisted = twisted.plus(axes.toSpace(jostle(
                    code, solvent, moments.apply(body), axes.toBody(turning), bodies.noise(body, ~solvent.seed()))));
        }
        pushed = pushed.times(forceMask.apply(body));
        twisted = twisted.times(torqueMask.apply(body));
        moving = moving.plus(pushed.times(time.over(heavy)));
        turning = turning.plus(twisted.times(time));
        Vector spinning = Rotor.spin(axes, turning, inverse);
        body.set(force, pushed);
        body.set(torque, twisted);
        body.set(velocity, moving);
        body.set(momentum, turning);
        body.set(spin, spinning);
        if (virial) {
            body.set(acceleration, pushed.times(Scalar.of(units.acceleration()).over(heavy)));
            body.set(
                    spinRate,
                    Rotor.spin(axes, twisted.times(units.acceleration()).minus(spinning.cross(turning)), inverse));
        }
        double counted = translation.isPresent() ? units.kineticEnergy() : 0;
        return List.of(
                body.sum(moving.dot(moving).times(heavy).times(counted)),
                body.sum(spinning.dot(turning).times(counted)));
    }

    /** The friction and noise of {@link org.whirlmd.dynamics.Langevin}, for these masses or moments of inertia. */
    private Vector jostle(Code code, Rigid.Solvent solvent, Vector inertias, Vector momenta, Vector noise) {
        Scalar variance = solvent.temperature()
                .at(code)
                .times(2
                        * units.boltzmann()
                        / Noise.VARIANCE
                        / solvent.damping()
                        / plan.timestep()
                        / units.kineticEnergy());
        return Vector.of(axis -> variance.times(inertias.get(axis)).sqrt())
                .times(noise)
                .plus(momenta.times(-1 / solvent.damping()))
                .times(1 / units.acceleration());
    }

    private Vector arm(Atom atom, Row body) {
        return atom.unwrapped().minus(body.vector(center));
    }

    private Scalar halfKick() {
        return Scalar.of(plan.timestep() / 2 * units.acceleration());
    }

    private Table table(IntFunction<Vec3> ofBody) {
        return bodies.table(3, (body, axis) -> ofBody.apply(body).get(axis));
    }

    /** A vector for each body that never changes. If all have the same, it costs nothing. */
    private Function<Row, Vector> parameter(IntFunction<Vec3> ofBody) {
        Vec3 first = Vec3.at(
                ranks.concatenate(IntStream.range(0, count > 0 ? 3 : 0)
                        .mapToDouble(axis -> ofBody.apply(0).get(axis))
                        .toArray()),
                0);
        if (!ranks.any(
                IntStream.range(0, count).anyMatch(body -> !ofBody.apply(body).equals(first)))) {
            return _ -> Vector.of(first);
        }
        Table values = table(ofBody);
        return body -> body.vector(values);
    }
}
