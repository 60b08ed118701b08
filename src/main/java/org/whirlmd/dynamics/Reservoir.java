package org.whirlmd.dynamics;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.model.Require;

/** A {@link Chain} for a motion that its owner measures and scales itself, such as the rotation of rigid bodies. */
public final class Reservoir {
    private final Value temperature;
    private final double damping;
    private final Chain chain;

    /** k T at the last output. */
    private final double[] heat = new double[1];

    private int freedom;

    /** The damping is roughly the time in which the temperature relaxes. */
    public Reservoir(Value temperature, double damping, Chain chain) {
        this.temperature = temperature;
        this.damping = Require.positive(damping, "The damping time of a thermostat");
        this.chain = chain;
    }

    /** As {@link Thermostat#coupledEnergy}. */
    public double energy() {
        double mass = heat[0] * damping * damping;
        return Arrays.stream(chain.energies(heat[0], freedom, freedom * mass, mass))
                .sum();
    }

    /** As {@link org.whirlmd.dynamics.program.Fix#state}, with names that begin with the prefix. */
    public Map<String, double[]> state(String prefix) {
        return Map.of(prefix + " positions", chain.positions, prefix + " velocities", chain.velocities);
    }

    /** The reservoir during one run. */
    public final class Steps {
        private final Chain.Motion links;
        private final Cell reported, kinetic, scale;
        private final Scalar frequency2 = Scalar.of(1 / (damping * damping));

        /** For a motion with so many degrees of freedom, at least one. */
        public Steps(Plan plan, int degrees) {
            freedom = degrees;
            links = chain.new Motion(plan, 0);
            reported = plan.keep(heat).getFirst();
            List<Cell> cells = plan.cells(2);
            kinetic = cells.get(0);
            scale = cells.get(1);
        }

        /** Takes twice the kinetic energy after the second half kick. Returns the factor by which that motion changes. */
        public Scalar arrive(Code code, Scalar measured) {
            code.set(kinetic, measured);
            code.set(scale, Scalar.ONE);
            if (code.isReported()) {
                code.set(reported, target(code));
            }
            if (code.isStarting()) {
                code.require(
                        Scalar.ZERO.below(reported),
                        "The target temperature of a Nose-Hoover thermostat must be positive");
                links.start(code, frequency2, Scalar.of(freedom));
                return Scalar.ONE;
            }
            return depart(code);
        }

        /** Takes half a step. Returns the factor by which the motion has changed since it was measured. */
        public Scalar depart(Code code) {
            Scalar excess = kinetic.times(scale.squared())
                    .times(frequency2.over(freedom))
                    .over(target(code));
            code.set(scale, scale.times(links.halfStep(code, excess, frequency2, frequency2, Scalar.of(freedom))));
            return scale;
        }

        private Scalar target(Code code) {
            return temperature.at(code).times(code.plan().units().boltzmann());
        }
    }
}
