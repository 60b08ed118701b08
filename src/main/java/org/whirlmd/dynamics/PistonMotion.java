package org.whirlmd.dynamics;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;

/** A {@link Piston} during one run: the parts of a step, in the splitting of Tuckerman et al. (J. Phys. A 39, 5629, 2006). */
final class PistonMotion {
    private static final double FLIP_AT = 0.6, COLDEST = 1e-6;
    private static final int XY = 3, XZ = 4, YZ = 5;

    private final Piston piston;
    private final BoxControl<PressureTarget> control;
    private final Plan plan;
    private final Gauge gauge;
    private final Optional<Gauge> pressureGauge;
    private final Chain.Motion chain;
    private final Strain strain;
    private final List<Cell> strains, rates, reference, scales, edges;
    /** What the rates do to velocities in half a step. It is kept, since atoms need it right after the forces. */
    private final List<Cell> velocityMap;
    /** 1 / k T as the run starts, and k T over the mass of a link. */
    private final Cell coldness, heat;
    /** Coupled components share the cells of their leader, until there is output. */
    private final List<Integer> leaders;

    private final double halfStep;
    private final double retained;

    PistonMotion(Piston piston, Plan plan, Gauge gauge, double drag) {
        this.piston = piston;
        this.plan = plan;
        this.gauge = gauge;
        control = piston.control;
        control.claim(plan);
        if (piston.flips && plan.box().triclinic()) {
            plan.flipBeyond(FLIP_AT);
        }
        piston.atoms = plan.atoms().total();
        pressureGauge = piston.barometer
                .motion()
                .map(own -> own.equals(gauge.thermometer()) ? gauge : new Gauge(own, plan, control.tilts()));
        chain = piston.chain.new Motion(plan, drag / piston.shortestDamping());
        strains = plan.keep(piston.strains);
        rates = plan.keep(piston.rates);
        reference = plan.keep(piston.reference);
        scales = plan.keep(piston.scales);
        edges = plan.keep(piston.edges);
        strain = new Strain(piston, plan, reference);
        velocityMap = plan.cells(6);
        coldness = plan.cells(1).getFirst();
        heat = plan.cells(1).getFirst();
        leaders = control.targets().keySet().stream()
                .map(control::leader)
                .distinct()
                .toList();
        halfStep = plan.timestep() / 2;
        retained = 1 - plan.timestep() * drag / piston.shortestDamping() / piston.chain.loops();
    }

    /** The target is k T of the thermostat, if there is one. */
    void start(Code code, Optional<Scalar> target) {
        Scalar energy = code.let(
                target.orElseGet(() -> ownTemperature(code).times(plan.units().boltzmann())));
        code.set(scales.get(Piston.FIRST_HEAT), energy);
        code.set(coldness, Scalar.ONE.over(energy));
        aim(code, energy);
        chain.start(code, heat, Scalar.ONE);
        strain.start(code);
    }

    /** Sets the k T at which the chain keeps the rates. */
    void aim(Code code, Scalar energy) {
        code.set(scales.get(Piston.HEAT), energy);
        code.set(heat, energy.times(coldness).times(Math.pow(piston.shortestDamping(), -2)));
    }

    /** Half a step of the chain. */
    void cool(Code code) {
        if (piston.chain.length() == 0) {
            return;
        }
        Scalar excess = Scalar.ZERO;
        for (int leader : leaders) {
            int members = control.coupled().contains(leader) ? control.coupled().size() : 1;
            excess = rates.get(leader)
                    .squared()
                    .times(members * piston.inertia(leader) / Math.pow(piston.shortestDamping(), 2))
                    .plus(excess);
        }
        Scalar factor = chain.halfStep(code, excess, heat.times(piston.freedom()), heat, Scalar.ONE);
        Scalar fixed = factor instanceof Cell ? factor : code.let(factor);
        leaders.forEach(leader -> code.set(rates.get(leader), rates.get(leader).times(fixed)));
    }

    /** Starts the sums for P V, and returns it in energy units. */
    Triangle measure(Code code) {
        return piston.barometer.measure(code, pressureGauge, control.tilts());
    }

    /** Half a step of the rates, from P V, the thermostat's sum of m u u, and the trace that it goes by. */
    void push(Code code, Triangle measured, Triangle kinetic, Scalar total, boolean departing) {
        Scalar correction = piston.isotropic
                ? total
                : IntStream.range(0, 3)
                        .filter(control::has)
                        .mapToObj(kinetic::get)
                        .reduce(Scalar.ZERO, Scalar::plus);
        Scalar outward = correction
                .times(perAtom() * plan.units().kineticEnergy())
                .minus(strain.hydrostatic(code).times(code.volume()));
        Triangle force =
                control.couple(measured).plus(Triangle.IDENTITY.times(outward)).minus(strain.force(code, departing));
        List<Scalar> forces = leaders.stream()
                .map(leader -> code.let(force.get(leader).times(coldness)))
                .toList();
        for (int index = 0; index < leaders.size(); index++) {
            int leader = leaders.get(index);
            code.set(
                    rates.get(leader),
                    forces.get(index)
                            .times(halfStep / piston.inertia(leader))
                            .plus(rates.get(leader))
                            .times(retained));
        }
    }

    /** Works out what the rates do to velocities in each half of this step. */
    void prepareVelocityMap(Code code) {
        Triangle rate = rate();
        Scalar common = rate.trace().times(perAtom());
        Triangle diagonal = Triangle.diagonal(control.alongAxes(axis -> rate.get(axis)
                .plus(common)
                .times(-halfStep / (control.tilts() ? 2 : 1))
                .exp()));
        Triangle shear =
                Triangle.of(index -> index < 3 ? Scalar.ONE : rate.get(index).times(-halfStep));
        Triangle map = control.tilts() ? code.let(diagonal.times(shear).times(diagonal)) : diagonal;
        if (control.tilts()) {
            IntStream.range(0, 6).forEach(index -> code.set(velocityMap.get(index), map.get(index)));
        } else {
            IntStream.range(0, 3)
                    .filter(axis -> control.leader(axis) == axis)
                    .forEach(axis -> code.set(velocityMap.get(axis), map.get(axis)));
        }
    }

    void mapVelocities(Code code, Group group) {
        gauge.map(
                code,
                group,
                Triangle.of(index -> control.tilts()
                        ? velocityMap.get(index)
                        : index < 3 ? velocityMap.get(control.leader(index)) : Scalar.ZERO));
    }

    /** Changes the box by half a step before the drift, and by half a step after it. */
    void dilateAround(Code code, Runnable drift) {
        Vector factors =
                control.alongAxes(axis -> rate().get(axis).times(halfStep).exp());
        BoxMotion first = BoxMotion.start(code).dilated(factors, control, this::shear);
        BoxMotion second = first.dilated(factors, control, this::shear);
        second.leaveBehind(code, Optional.of(control.dilated()));
        first.carry(code, control.dilated());
        drift.run();
        // In an orthogonal box both halves have one map, which need not be worked out twice.
        (plan.box().triclinic() ? second : first).carry(code, control.dilated());
        code.setBox(second.corner(), second.edges());
        leaders.forEach(leader -> code.set(
                strains.get(leader), rates.get(leader).times(plan.timestep()).plus(strains.get(leader))));
    }

    /** Completes what the piston shows. */
    void report(Code code) {
        for (int axis : control.coupled()) {
            code.set(strains.get(axis), strains.get(control.leader(axis)));
            code.set(rates.get(axis), rates.get(control.leader(axis)));
        }
        code.set(scales.get(Piston.PRESSURE), strain.hydrostatic(code));
        code.set(scales.get(Piston.VOLUME), code.volume());
        code.set(edges, code.edges().components());
        strain.report(code);
    }

    /** A quarter of a step for the tilts. The change of xz depends on yz, and so is split around that. */
    private Triangle shear(Triangle box) {
        return tilt(tilt(tilt(tilt(box, XZ, halfStep / 4), YZ, halfStep / 2), XY, halfStep / 2), XZ, halfStep / 4);
    }

    private Triangle tilt(Triangle box, int tilt, double time) {
        if (!control.has(tilt)) {
            return box;
        }
        Triangle rate = rate();
        Scalar growth = rate.get(tilt == YZ ? 1 : 0).times(time / 2).exp();
        Scalar speed = Triangle.of(index -> index < 3 ? Scalar.ZERO : rate.get(index))
                .times(box)
                .get(tilt);
        Scalar moved = box.get(tilt).times(growth).plus(speed.times(time)).times(growth);
        return Triangle.of(index -> index == tilt ? moved : box.get(index));
    }

    private Triangle rate() {
        return Triangle.of(index -> control.has(index) ? rates.get(control.leader(index)) : Scalar.ZERO);
    }

    /** The weight of the terms of Martyna, Tobias and Klein. */
    private double perAtom() {
        return piston.corrects && control.lengths() > 0 && piston.atoms > 0
                ? 1.0 / control.lengths() / piston.atoms
                : 0;
    }

    private Scalar ownTemperature(Code code) {
        Cell kept = reference.get(7);
        if (piston.temperature.isPresent()) {
            return Scalar.of(piston.temperature.getAsDouble());
        }
        code.set(kept, kept.choose(kept, gauge.temperature(gauge.measure(code))));
        code.require(
                Scalar.of(COLDEST).below(kept),
                "The temperature is too close to zero to give the barostat a mass: use ptemp");
        return kept;
    }
}
