package org.whirlmd.dynamics;

import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.random.JDKRandomGenerator;
import org.whirlmd.dynamics.program.Noise;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.model.Group;
import org.whirlmd.model.Require;

/**
 * Canonical sampling through velocity rescaling, {@code fix temp/csvr} in scripts (Bussi, Donadio and Parrinello, J. Chem.
 * Phys. 126, 014101, 2007). With c = exp(-dt / damping) and s = (1 - c) T0 / (f T), each step multiplies T by
 *
 * <pre>
 * (sqrt(c) + r sqrt(s))^2 + s X
 * </pre>
 *
 * where r is a standard normal number, and X is chi-squared with f - 1 degrees of freedom. Both are functions of the seed
 * and the step.
 */
public final class StochasticRescaling extends Rescaling {
    private final double damping;
    private final int seed;

    /** The damping is a time. */
    public StochasticRescaling(Group group, Value temperature, double damping, int seed) {
        super(group, temperature, 1);
        this.damping = Require.positive(damping, "The damping time of a thermostat");
        this.seed = seed;
    }

    @Override
    Rule rule(Plan plan, Gauge gauge) {
        double memory = Math.exp(-plan.timestep() / damping);
        Value normal = normal(1), rest = chiSquared(gauge);
        return (code, current, target) -> {
            Scalar share = target.times(1 - memory).over(current.times(gauge.freedom()));
            return share.sqrt()
                    .times(normal.at(code))
                    .plus(Math.sqrt(memory))
                    .squared()
                    .plus(share.times(rest.at(code)));
        };
    }

    /** Where f is not known ahead, this is the cube of a normal number (Wilson and Hilferty, PNAS 17, 684, 1931). */
    private Value chiSquared(Gauge gauge) {
        if (gauge.constantFreedom().isPresent()) {
            double shape = (gauge.constantFreedom().getAsDouble() - 1) / 2;
            return shape > 0
                    ? Value.ofStep(step -> new GammaDistribution(generator(step, 2), shape, 2).sample())
                    : Value.of(0);
        }
        Value normal = normal(2);
        return code -> {
            Scalar count = gauge.freedom().minus(1),
                    variance = count.reciprocalOrZero().times(2 / 9.0);
            Scalar root = variance.sqrt()
                    .times(normal.at(code))
                    .minus(variance)
                    .plus(1)
                    .max(Scalar.ZERO);
            return root.squared().times(root).times(count);
        };
    }

    private Value normal(int stream) {
        return Value.ofStep(step -> generator(step, stream).nextGaussian());
    }

    private JDKRandomGenerator generator(long step, int stream) {
        JDKRandomGenerator generator = new JDKRandomGenerator(0);
        generator.setSeed(Noise.draw(Noise.key(seed, step), stream));
        return generator;
    }
}
