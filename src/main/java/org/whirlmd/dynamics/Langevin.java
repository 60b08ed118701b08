package org.whirlmd.dynamics;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.whirlmd.dynamics.program.Atom;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Column;
import org.whirlmd.dynamics.program.Moment;
import org.whirlmd.dynamics.program.Noise;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.dynamics.program.Vector;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * Adds the friction and the random force of a solvent, {@code fix langevin} in scripts (Schneider and Stoll, Phys. Rev. B
 * 17, 1302, 1978). It does not integrate. Along each thermal axis,
 *
 * <pre>
 * f += -m u / damping + sqrt(2 m k T / (damping dt)) r
 * </pre>
 *
 * where u is the thermal velocity, and r is uniform with unit variance (Dunweg and Paul, Int. J. Mod. Phys. C 2, 817,
 * 1991). The number r is a function of the seed, the step and the atom's id, and so the same on every back end.
 */
public final class Langevin implements Thermostat {
    private static final int LAST_STEP = 0, WORK = 1, POWER = 2;

    private final Group group;
    private final Value temperature;
    private final double damping;
    private final int seed;
    private final Map<Integer, Double> scales = new HashMap<>();
    /** The step at which it last stopped, the work that it has done, and its power at the last step. */
    private final double[] record = {-1, 0, 0};

    private Thermometer thermometer;
    private boolean cancelsNoise;
    private boolean tallies;

    /** The damping is the time in which friction alone would slow an atom by a factor of e. */
    public Langevin(Group group, Value temperature, double damping, int seed) {
        this.group = group;
        this.temperature = temperature;
        this.damping = Require.positive(damping, "The damping time of a thermostat");
        this.seed = seed;
        thermometer = Thermometer.of(group);
    }

    /** Multiplies the damping time of one atom type. */
    public Langevin setScale(int type, double factor) {
        scales.put(type, Require.positive(factor, "The scale of a damping time"));
        return this;
    }

    /** Whether the mean random force is taken off each atom, so that the noise does not move the centre of mass. */
    public Langevin setCancelsNoise(boolean value) {
        cancelsNoise = value;
        return this;
    }

    /** Whether it adds up its work, which takes time. If not, {@link #coupledEnergy} is zero. */
    public Langevin setTallies(boolean value) {
        tallies = value;
        return this;
    }

    /** Only the bias matters here, since no temperature is measured. */
    @Override
    public void setThermometer(Thermometer value) {
        thermometer = value;
    }

    @Override
    public Group group() {
        return group;
    }

    @Override
    public double coupledEnergy() {
        return 0 - record[WORK];
    }

    @Override
    public Map<String, double[]> state() {
        return Map.of("record", record);
    }

    @Override
    public boolean followsGroup() {
        return !cancelsNoise && !tallies;
    }

    @Override
    public void plan(Plan plan) {
        requireDamping(damping * scales.values().stream().reduce(1.0, Math::min), plan);
        Steps steps = new Steps(plan);
        plan.on(Moment.FORCED, steps::push);
        plan.on(Moment.SETUP, steps::start);
        plan.on(Moment.ARRIVE, steps::arrive);
        if (tallies) {
            plan.on(Moment.END, steps::tally);
        }
    }

    /** With a shorter damping time, friction would make each velocity grow. */
    public static void requireDamping(double damping, Plan plan) {
        if (damping <= plan.timestep() / 2) {
            throw new WhirlException("A Langevin damping time must exceed half the time step, unlike " + damping);
        }
    }

    private final class Steps {
        private final Plan plan;
        private final Gauge gauge;
        private final List<Cell> cells;
        /** One over the scale of each atom's damping time, and the same, but zero outside the region. */
        private final Optional<Column> byType, weights;
        /** The force that it has added to each atom. */
        private final List<Column> added;

        Steps(Plan plan) {
            this.plan = plan;
            gauge = new Gauge(thermometer.removing(0), plan, false);
            cells = plan.keep(record);
            byType = scales.isEmpty()
                    ? Optional.empty()
                    : Optional.of(plan.column(atoms -> Arrays.stream(atoms.types(), 0, atoms.count())
                            .mapToDouble(type -> 1 / scales.getOrDefault(type, 1.0))
                            .toArray()));
            weights = thermometer.region().isPresent() ? Optional.of(plan.scratch()) : byType;
            added = Stream.generate(plan::scratch).limit(tallies ? 3 : 0).toList();
        }

        void push(Code code) {
            Units units = plan.units();
            Scalar target = Rescaling.target(code, temperature);
            Vector drag = gauge.axes().times(1 / damping / units.acceleration());
            Vector noise = gauge.axes()
                    .times(target.times(2
                                    * units.boltzmann()
                                    / Noise.VARIANCE
                                    / damping
                                    / plan.timestep()
                                    / units.kineticEnergy())
                            .sqrt()
                            .over(units.acceleration()));
            gauge.followDrift(code);
            if (thermometer.region().isPresent()) {
                code.forEach(
                        group,
                        atom -> atom.set(
                                weights.orElseThrow(), gauge.covers(atom).times(weight(atom, byType))));
            }
            note(code, Atom::force);
            if (cancelsNoise) {
                Vector before = code.over(group, atom -> atom.sum(atom.force()));
                code.addFriction(group, Vector.ZERO, noise, Vector.ZERO, seed, weights);
                Vector after = code.over(group, atom -> atom.sum(atom.force()));
                Vector excess = before.minus(after).times(1.0 / Math.max(1, plan.count(group)));
                code.forEach(group, atom -> atom.addForce(excess));
            }
            code.addFriction(group, drag, cancelsNoise ? Vector.ZERO : noise, gauge.drift(), seed, weights);
            if (thermometer.streaming().isPresent()) {
                code.forEach(
                        group,
                        atom -> atom.addForce(gauge.flow(code, atom)
                                .times(drag)
                                .times(atom.mass().times(weight(atom, weights)))));
            }
            note(code, atom -> atom.force().minus(added(atom)));
        }

        /**
         * A run starts with the friction of whole-step velocities, whereas a step has that of half a step before. Going
         * on from the same step, one division makes up for that, and so a break changes nothing.
         */
        void start(Code code) {
            if (record[LAST_STEP] == (double) plan.firstStep()) {
                Function<Atom, Vector> missing = atom -> {
                    Scalar loss = weight(atom, weights).times(plan.timestep() / 2 / damping);
                    return atom.force().times(gauge.axes()).times(loss.over(Scalar.ONE.minus(loss)));
                };
                note(code, atom -> added(atom).plus(missing.apply(atom)));
                code.forEach(group, atom -> atom.addForce(missing.apply(atom)));
            }
            if (tallies) {
                code.set(cells.get(POWER), power(code));
            }
        }

        void arrive(Code code) {
            if (code.isReported()) {
                code.set(cells.get(LAST_STEP), code.step());
            }
        }

        /** By the trapezoid rule, whose errors cancel from step to step. */
        void tally(Code code) {
            Scalar power = power(code);
            code.set(
                    cells.get(WORK),
                    cells.get(POWER).plus(power).times(plan.timestep() / 2).plus(cells.get(WORK)));
            code.set(cells.get(POWER), power);
        }

        private Scalar power(Code code) {
            return code.over(group, atom -> atom.sum(added(atom).dot(atom.velocity())));
        }

        private void note(Code code, Function<Atom, Vector> force) {
            if (tallies) {
                code.forEach(group, atom -> {
                    Vector value = atom.let(force.apply(atom));
                    IntStream.range(0, 3).forEach(axis -> atom.set(added.get(axis), value.get(axis)));
                });
            }
        }

        private Vector added(Atom atom) {
            return Vector.of(axis -> atom.get(added.get(axis)));
        }

        private static Scalar weight(Atom atom, Optional<Column> column) {
            return column.map(atom::get).orElse(Scalar.ONE);
        }
    }
}
