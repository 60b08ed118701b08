package org.whirlmd.dynamics.minimize;

import java.util.List;
import java.util.Optional;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Moment;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Routine;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;

/** {@link Fire} at work. A step is v = keep (v + kick f / m) + steer f, then x += drift v. */
final class FireWalker extends Walker {
    private static final int KICK = 0, KEEP = 1, STEER = 2, DRIFT = 3, TOP_SPEED = 4;
    private static final int POWER = 0, SPEED2 = 1, LARGEST2 = 2;
    private static final double NO_FORCE2 = 1e-20, LEAST_MIXING = 1e-10;

    private final Fire fire;
    private final double firstStep, acceleration;
    private final Port inputs;
    private final Routine glide, halt;
    private double step, mixing;
    private int lastHalt, haltsInARow;

    FireWalker(Plan plan, Minimization settings, Landscape landscape, Fire fire) {
        super(settings, landscape);
        this.fire = fire;
        step = firstStep = plan.timestep();
        acceleration = plan.units().acceleration();
        mixing = fire.firstMixing;
        inputs = new Port(plan, 5);
        plan.on(Moment.SETUP, FireWalker::zeroVelocities);
        glide = plan.routine(this::recordGlide);
        halt = plan.routine(this::recordHalt);
    }

    @Override
    Optional<Stop> iterate(Machine machine) {
        if (iterations == 1 && fire.integrator == Fire.Integrator.LEAPFROG) {
            glide(machine, -step / 2, 1, 0, 0, Double.MAX_VALUE);
        }
        if (landscape.sums[POWER] > 0) {
            goOn(machine);
        } else if (++haltsInARow > fire.maxUphill && fire.maxUphill > 0) {
            return Optional.of(Stop.UPHILL);
        } else {
            startAgain(machine);
        }
        return convergence(iterations - lastHalt > fire.delay);
    }

    private void goOn(Machine machine) {
        haltsInARow = 0;
        mixing = fire.correctsBias ? Math.max(mixing, LEAST_MIXING) : mixing;
        double boost = fire.correctsBias ? 1 / (1 - Math.pow(1 - mixing, iterations - lastHalt)) : 1;
        double forces2 = landscape.squared(Norm.TWO), keep = boost * (1 - mixing);
        double steer = forces2 > NO_FORCE2 ? boost * mixing * Math.sqrt(landscape.sums[SPEED2] / forces2) : 0;
        if (iterations - lastHalt > fire.delay) {
            step = Math.min(step * fire.stepGrowth, fire.longestStep * firstStep);
            mixing *= fire.mixingShrinkage;
        }
        double drift = drift(Math.sqrt(landscape.sums[LARGEST2]));
        previousEnergy = landscape.energy();
        glide(machine, drift, keep, steer, drift, settings.maxMove() / drift);
    }

    private void startAgain(Machine machine) {
        lastHalt = iterations;
        if (iterations >= fire.delay || !fire.delaysAtStart) {
            mixing = fire.firstMixing;
            step *= step * fire.stepShrinkage >= fire.shortestStep * firstStep ? fire.stepShrinkage : 1;
        }
        inputs.values[DRIFT] = fire.stepsBack ? -step / 2 : 0;
        previousEnergy = landscape.energy();
        landscape.perform(machine, halt);
        evaluations += fire.correctsBias ? 0 : 1;
        double drift = drift(step * acceleration * Math.sqrt(Math.max(0, landscape.sums[LARGEST2])));
        glide(machine, drift, 1, 0, drift, Double.MAX_VALUE);
    }

    /** The time step, cut short to limit the move. With bias correction, each velocity is capped instead. */
    private double drift(double topSpeed) {
        return fire.correctsBias ? step : Math.min(step, settings.maxMove() / topSpeed);
    }

    private void glide(Machine machine, double kickTime, double keep, double steer, double driftTime, double topSpeed) {
        inputs.values[KICK] = kickTime * acceleration / (fire.integrator == Fire.Integrator.VERLET ? 2 : 1);
        inputs.values[KEEP] = keep;
        inputs.values[STEER] = steer;
        inputs.values[DRIFT] = driftTime;
        inputs.values[TOP_SPEED] = topSpeed;
        landscape.perform(machine, glide);
        evaluations++;
    }

    private void recordGlide(Code code) {
        boolean kicksFirst = fire.integrator != Fire.Integrator.EULEREXPLICIT;
        code.forEach(Group.ALL, atom -> {
            Vector force = atom.force();
            Scalar kick = inputs.get(KICK).over(atom.mass());
            Scalar push = (kicksFirst ? kick.times(inputs.get(KEEP)) : Scalar.ZERO).plus(inputs.get(STEER));
            Vector turned = capped(atom.velocity().times(inputs.get(KEEP)).plus(force.times(push)));
            Vector position =
                    atom.let(landscape.inPlane(turned.times(inputs.get(DRIFT)).plus(atom.position())));
            atom.setVelocity(kicksFirst ? turned : force.times(kick).plus(turned));
            atom.setPosition(position);
        });
        code.computeForces();
        landscape.measure(code, (atom, force) -> {
            Vector velocity = atom.let(landscape.inPlane(kickedAgain(atom, force)));
            if (fire.integrator == Fire.Integrator.VERLET) {
                atom.setVelocity(velocity);
            }
            return List.of(
                    atom.sum(velocity.dot(force)),
                    atom.sum(velocity.dot(velocity)),
                    Landscape.largestSquare(atom, velocity));
        });
    }

    private Vector kickedAgain(Atom atom, Vector force) {
        return fire.integrator == Fire.Integrator.VERLET
                ? force.times(inputs.get(KICK).over(atom.mass())).plus(atom.velocity())
                : atom.velocity();
    }

    private Vector capped(Vector velocity) {
        Scalar top = inputs.get(TOP_SPEED);
        return fire.correctsBias ? Vector.of(axis -> velocity.get(axis).min(top).max(top.negate())) : velocity;
    }

    /** Takes back part of the last drift, stops the atoms, and finds the largest f / m. ABC-FIRE keeps the old forces. */
    private void recordHalt(Code code) {
        code.forEach(
                Group.ALL,
                atom -> atom.setPosition(
                        atom.velocity().times(inputs.get(DRIFT)).plus(atom.position())));
        zeroVelocities(code);
        if (!fire.correctsBias) {
            code.computeForces();
        }
        landscape.measure(
                code,
                (atom, force) -> List.of(
                        Scalar.ZERO,
                        Scalar.ZERO,
                        Landscape.largestSquare(atom, force.times(Scalar.ONE.over(atom.mass())))));
    }

    private static void zeroVelocities(Code code) {
        code.mapVelocities(Group.ALL, Triangle.ZERO, Vector.ZERO);
    }
}
