package org.whirlmd.dynamics;

import java.util.Map;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Triangle;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;

/** A thermostat that multiplies the thermal velocities by one factor at the end of a step. It does not integrate. */
abstract class Rescaling implements Thermostat {
    /** Gives the square of the factor, from the temperature and its target. */
    interface Rule {
        Scalar squaredFactor(Code code, Scalar current, Scalar target);
    }

    private final Group group;
    private final Value temperature;
    private final long interval;
    private final double[] energy = new double[1];
    private Thermometer thermometer;

    Rescaling(Group group, Value temperature, long interval) {
        this.group = group;
        this.temperature = temperature;
        this.interval = Require.between(interval, 1, Integer.MAX_VALUE, "The interval of a thermostat");
        thermometer = Thermometer.of(group);
    }

    abstract Rule rule(Plan plan, Gauge gauge);

    /** A target temperature, checked. */
    static Scalar target(Code code, Value temperature) {
        Scalar target = temperature.at(code);
        code.require(target.below(Scalar.ZERO).not(), "The target temperature of a thermostat is negative");
        return target;
    }

    @Override
    public Group group() {
        return group;
    }

    @Override
    public void setThermometer(Thermometer value) {
        thermometer = value;
    }

    @Override
    public double coupledEnergy() {
        return energy[0];
    }

    @Override
    public Map<String, double[]> state() {
        return Map.of("energy", energy);
    }

    @Override
    public void plan(Plan plan) {
        Gauge gauge = new Gauge(thermometer, plan, false);
        Cell given = plan.keep(energy).getFirst();
        Rule rule = rule(plan, gauge);
        plan.every(interval, code -> {
            Triangle kinetic = gauge.measure(code);
            Scalar current = code.let(gauge.temperature(kinetic)),
                    idle = gauge.freedom().below(Scalar.ONE);
            code.require(
                    idle.plus(Scalar.ZERO.below(current)), "Velocities cannot be rescaled from a temperature of zero");
            Scalar squared =
                    code.let(idle.choose(Scalar.ONE, rule.squaredFactor(code, current, target(code, temperature))));
            code.set(
                    given,
                    Scalar.ONE
                            .minus(squared)
                            .times(kinetic.trace())
                            .times(plan.units().kineticEnergy() / 2)
                            .plus(given));
            gauge.scale(code, group, squared.sqrt());
        });
    }
}
