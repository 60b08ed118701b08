package org.whirlmd.dynamics;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Region;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** A {@link Thermometer} during one run. It measures thermal motion, and changes that alone. */
final class Gauge {
    private final Thermometer thermometer;
    private final Plan plan;
    private final boolean whole;
    private final Vec3 axes;
    /** The drift and, where they can change, the degrees of freedom at the last measurement. */
    private final List<Cell> last;

    private final double firstFreedom;

    /** The degrees of freedom that constraints take. Inside a region, which may cut molecules, none count. */
    private final int constrained;

    /** Unless whole, it measures only the diagonal of the kinetic tensor. */
    Gauge(Thermometer thermometer, Plan plan, boolean whole) {
        this.thermometer = thermometer;
        this.plan = plan;
        this.whole = whole;
        axes = plan.box().dimension() == 3
                ? thermometer.axes()
                : thermometer.axes().with(2, 0);
        last = plan.cells(4);
        int atoms = plan.count(thermometer.group());
        constrained = thermometer.region().orElse(Region.EVERYWHERE).equals(Region.EVERYWHERE)
                ? plan.removedFreedom(thermometer.group())
                : 0;
        firstFreedom = Math.max(0, axisCount() * (atoms - removedAtoms()));
        if (atoms > 0 && atoms < removedAtoms()) {
            throw new WhirlException("The temperature of group '"
                    + thermometer.group().name() + "' has more degrees of freedom removed than its atoms have");
        }
    }

    Thermometer thermometer() {
        return thermometer;
    }

    /** 1 along the thermal axes, and 0 along the others. */
    Vector axes() {
        return Vector.of(axes);
    }

    /** The degrees of freedom, if no region changes them. */
    OptionalDouble constantFreedom() {
        return thermometer.region().isPresent() ? OptionalDouble.empty() : OptionalDouble.of(firstFreedom);
    }

    /** The degrees of freedom at the last measurement. */
    Scalar freedom() {
        return thermometer.region().isPresent() ? last.get(3) : Scalar.of(firstFreedom);
    }

    /** The velocity that was not thermal at the last measurement. */
    Vector drift() {
        return thermometer.removesDrift() ? Vector.of(last::get) : Vector.ZERO;
    }

    /** The velocity of the flow at an atom. */
    Vector flow(Code code, Atom atom) {
        return thermometer
                .streaming()
                .map(flow -> flow.at(code, atom.wrapped()))
                .orElse(Vector.ZERO);
    }

    private boolean dependsOnPlace() {
        return thermometer.region().isPresent() || thermometer.streaming().isPresent();
    }

    /** Whether an atom's motion is thermal, as far as its place decides. */
    Scalar covers(Atom atom) {
        return Regions.contains(thermometer.region().orElse(Region.EVERYWHERE), atom.wrapped());
    }

    /** The sum of m u u, not in energy units. It takes a pass over the atoms unless it is known. */
    Triangle measure(Code code) {
        Triangle known = code.knownKinetics().get(this);
        if (known != null) {
            return known;
        }
        followDrift(code);
        if (dependsOnPlace()) {
            return measureByPlace(code);
        }
        Triangle kinetic = thermal(code.kinetic(thermometer.group(), drift(), whole));
        code.knownKinetics().put(this, kinetic);
        return kinetic;
    }

    /** The temperature that a measurement stands for; zero with no degrees of freedom. */
    Scalar temperature(Triangle kinetic) {
        return kinetic.trace()
                .times(freedom()
                        .reciprocalOrZero()
                        .times(plan.units().kineticEnergy() / plan.units().boltzmann()));
    }

    /** Measures the {@link #drift} alone. */
    void followDrift(Code code) {
        if (thermometer.removesDrift()) {
            Mean drift = code.over(thermometer.group(), atom -> Mean.of(atom, atom.velocity(), atom.mass()));
            code.set(last.subList(0, 3), drift.value().components());
        }
    }

    /** Multiplies the thermal velocities of a group's atoms. */
    void scale(Code code, Group group, Scalar factor) {
        Triangle known = code.knownKinetics().get(this);
        Scalar fixed = factor instanceof Cell ? factor : code.let(factor);
        map(code, group, Triangle.IDENTITY.times(fixed));
        if (known != null && (group.equals(Group.ALL) || group.equals(thermometer.group()))) {
            code.knownKinetics().put(this, known.times(fixed.squared()));
        }
    }

    /** Applies a linear map to the thermal velocities of a group's atoms. */
    void map(Code code, Group group, Triangle map) {
        Triangle thermal = Triangle.diagonal(axes());
        Triangle full = map.times(thermal).plus(Triangle.IDENTITY.minus(thermal));
        Vector shift = drift().minus(full.times(drift()));
        if (!dependsOnPlace()) {
            code.mapVelocities(group, full, shift);
            return;
        }
        code.forEach(group, atom -> {
            atom.onlyIf(covers(atom));
            Vector flow = flow(code, atom);
            atom.setVelocity(full.times(atom.velocity().minus(flow)).plus(shift).plus(flow));
        });
    }

    private Triangle measureByPlace(Code code) {
        List<Scalar> sums = code.over(thermometer.group(), atom -> {
            atom.onlyIf(covers(atom));
            Vector velocity = atom.velocity().minus(drift()).minus(flow(code, atom));
            Triangle own = thermal(Triangle.outer(velocity.times(atom.mass()), velocity));
            return IntStream.range(0, 7)
                    .mapToObj(index ->
                            atom.sum(index == 6 ? Scalar.ONE : index < 3 || whole ? own.get(index) : Scalar.ZERO))
                    .toList();
        });
        code.set(
                last.get(3),
                sums.get(6).minus(removedAtoms()).times(axisCount()).max(Scalar.ZERO));
        return Triangle.of(sums::get);
    }

    private Triangle thermal(Triangle kinetic) {
        Triangle kept = Triangle.outer(axes(), axes());
        return Triangle.of(index -> kinetic.get(index).times(kept.get(index)));
    }

    private double axisCount() {
        return axes.dot(axes);
    }

    private double removedAtoms() {
        int dimension = plan.box().dimension();
        return (thermometer.removed().orElse(dimension) + constrained) / dimension;
    }
}
