package org.whirlmd.dynamics;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Moment;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * Integrates a group at constant temperature, pressure or both: {@code fix nvt}, {@code nph} and {@code npt} in scripts.
 * A {@link Chain} with the masses f k T Tdamp^2 and k T Tdamp^2 damps the thermal velocities, and a {@link Piston} moves
 * the box. A step is velocity Verlet between half steps of both (Tuckerman et al., J. Phys. A 39, 5629, 2006).
 */
public final class NoseHoover implements Thermostat {
    private static final int HEAT = 0, FREEDOM = 1, KINETIC = 2;

    private final Group group;
    private final Optional<Value> temperature;
    private final double damping;
    private final Optional<Piston> piston;
    /** k T, the degrees of freedom, and the sum of m u^2 that the chain goes on from. */
    private final double[] bath = new double[3];

    private Chain chain;
    private Thermometer thermometer;
    private double drag;
    private Optional<Deform> shear = Optional.empty();

    private NoseHoover(Group group, Optional<Value> temperature, double damping, Optional<Piston> piston) {
        this.group = group;
        this.temperature = temperature;
        this.damping = Require.positive(damping, "The damping time of a thermostat");
        this.piston = piston;
        chain = new Chain(temperature.isPresent() ? 3 : 0, 1);
        thermometer = Thermometer.of(piston.isPresent() ? Group.ALL : group);
    }

    /** The damping is roughly the time in which the temperature relaxes; 100 time steps suit most models. */
    public static NoseHoover nvt(Group group, Value temperature, double damping) {
        return new NoseHoover(group, Optional.of(temperature), damping, Optional.empty());
    }

    /** Like {@link #nvt}. By default it measures the temperature of all atoms. */
    public static NoseHoover npt(Group group, Value temperature, double damping, Piston piston) {
        return new NoseHoover(group, Optional.of(temperature), damping, Optional.of(piston));
    }

    public static NoseHoover nph(Group group, Piston piston) {
        return new NoseHoover(group, Optional.empty(), 1, Optional.of(piston));
    }

    /** Replaces the thermostat's chain, which has three links by default. */
    public NoseHoover setChain(Chain value) {
        if ((value.length() > 0) != temperature.isPresent()) {
            throw new WhirlException("A chain must have links if there is a target temperature, and only then");
        }
        chain = value;
        return this;
    }

    /** Damps the chains and the piston by this much per damping time. Any drag spoils the ensemble. */
    public NoseHoover setDrag(double value) {
        drag = Require.notNegative(value, "The drag");
        return this;
    }

    /**
     * Makes it integrate the SLLOD equations (Evans and Morriss, Phys. Rev. A 30, 1528, 1984) for the flow of a deformation
     * that takes part in the same runs: {@code fix nvt/sllod} in scripts. The thermometer should leave that flow out.
     */
    public NoseHoover setShear(Deform deformation) {
        if (deformation.remap() != Deform.Remap.VELOCITIES) {
            throw new WhirlException("The SLLOD equations need a deformation with 'remap v'");
        }
        shear = Optional.of(deformation);
        return this;
    }

    @Override
    public void setThermometer(Thermometer value) {
        thermometer = value;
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
    public double coupledEnergy() {
        return energies().sum();
    }

    /** The positions and velocities of the chain and of the piston, and then the terms of {@link #coupledEnergy}. */
    public double[] variables() {
        return Stream.of(
                        Arrays.stream(chain.positions),
                        Arrays.stream(chain.velocities),
                        piston.stream().flatMapToDouble(Piston::variables),
                        energies())
                .flatMapToDouble(values -> values)
                .toArray();
    }

    @Override
    public Map<String, double[]> state() {
        Map<String, double[]> state = new HashMap<>(piston.map(Piston::state).orElse(Map.of()));
        state.put("chain positions", chain.positions);
        state.put("chain velocities", chain.velocities);
        return state;
    }

    @Override
    public void plan(Plan plan) {
        Steps steps = new Steps(plan);
        plan.on(Moment.SETUP, steps::start);
        plan.on(Moment.DEPART, steps::depart);
        plan.on(Moment.ARRIVE, steps::arrive);
    }

    private DoubleStream energies() {
        double mass = bath[HEAT] * damping * damping;
        return DoubleStream.concat(
                Arrays.stream(chain.energies(bath[HEAT], bath[FREEDOM], bath[FREEDOM] * mass, mass)),
                piston.stream().flatMapToDouble(Piston::energies));
    }

    private final class Steps {
        private final Units units;
        private final Gauge gauge;
        private final Chain.Motion links;
        private final Optional<PistonMotion> box;
        private final List<Cell> cells;
        private final Scalar frequency2 = Scalar.of(1 / (damping * damping));

        Steps(Plan plan) {
            units = plan.units();
            gauge = new Gauge(
                    thermometer, plan, piston.filter(own -> own.control.tilts()).isPresent());
            links = chain.new Motion(plan, drag / damping);
            box = piston.map(own -> new PistonMotion(own, plan, gauge, drag));
            cells = plan.keep(bath);
        }

        void start(Code code) {
            code.set(cells.get(KINETIC), gauge.measure(code).trace());
            target(code).ifPresent(heat -> {
                code.require(
                        Scalar.ZERO.below(heat), "The target temperature of a Nose-Hoover thermostat must be positive");
                links.start(code, frequency2, gauge.freedom());
            });
            box.ifPresent(motion -> motion.start(code, target(code)));
            report(code);
        }

        void depart(Code code) {
            box.ifPresent(motion -> motion.cool(code));
            cool(code);
            box.ifPresent(motion -> {
                Triangle pressure = motion.measure(code), kinetic = gauge.measure(code);
                target(code).ifPresent(heat -> motion.aim(code, heat));
                motion.push(code, pressure, kinetic, cells.get(KINETIC), true);
                motion.prepareVelocityMap(code);
                motion.mapVelocities(code, group);
            });
            code.halfKick(group);
            box.ifPresentOrElse(motion -> motion.dilateAround(code, () -> code.drift(group)), () -> code.drift(group));
        }

        void arrive(Code code) {
            code.halfKick(group);
            box.ifPresent(motion -> motion.mapVelocities(code, group));
            Triangle pressure = box.map(motion -> motion.measure(code)).orElse(Triangle.ZERO),
                    kinetic = gauge.measure(code);
            code.set(cells.get(KINETIC), kinetic.trace());
            box.ifPresent(motion -> motion.push(code, pressure, kinetic, cells.get(KINETIC), false));
            cool(code);
            box.ifPresent(motion -> motion.cool(code));
            if (code.isReported()) {
                report(code);
            }
        }

        /** Half a step of the chain. Between steps it does not look at the atoms again, as in LAMMPS. */
        private void cool(Code code) {
            target(code).ifPresent(heat -> {
                Cell kinetic = cells.get(KINETIC);
                Scalar perMass = gauge.freedom().reciprocalOrZero().times(frequency2);
                Scalar excess =
                        kinetic.times(perMass.times(units.kineticEnergy()).over(heat));
                Scalar factor =
                        links.halfStep(code, excess, perMass.times(gauge.freedom()), frequency2, gauge.freedom());
                shear.ifPresentOrElse(
                        deformation -> gauge.map(
                                code,
                                group,
                                code.let(Triangle.IDENTITY
                                        .times(factor)
                                        .minus(deformation
                                                .gradient(code)
                                                .times(Scalar.of(code.plan().timestep() / 2))))),
                        () -> gauge.scale(code, group, factor));
                code.set(kinetic, kinetic.times(factor.squared()));
            });
        }

        private void report(Code code) {
            target(code).ifPresent(heat -> code.set(cells.subList(0, KINETIC), List.of(heat, gauge.freedom())));
            box.ifPresent(motion -> motion.report(code));
        }

        private Optional<Scalar> target(Code code) {
            return temperature.map(value -> value.at(code).times(units.boltzmann()));
        }
    }
}
