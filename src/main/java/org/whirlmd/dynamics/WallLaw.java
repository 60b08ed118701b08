package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Value;

/** How the energy E of an atom depends on its distance r from a wall. {@link Walls} shifts it to zero at the cutoff. */
@FunctionalInterface
public interface WallLaw {
    /** E, and the force -dE/dr. */
    record Effect(Scalar energy, Scalar force) {
        Effect plus(Effect other) {
            return new Effect(energy.plus(other.energy), force.plus(other.force));
        }
    }

    Effect at(Code code, Scalar distance, double cutoff);

    /** E = epsilon [2/15 (sigma/r)^9 - (sigma/r)^3], from a half-space of Lennard-Jones matter. */
    static WallLaw lj93(Value epsilon, Value sigma) {
        return (code, distance, _) -> powers(epsilon.at(code), sigma.at(code), distance, 2 / 15.0, 9, 3);
    }

    /** E = 4 epsilon [(sigma/r)^12 - (sigma/r)^6]. */
    static WallLaw lj126(Value epsilon, Value sigma) {
        return (code, distance, _) -> powers(epsilon.at(code).times(4), sigma.at(code), distance, 1, 12, 6);
    }

    /**
     * E = 2 pi epsilon [2/5 (sigma/r)^10 - (sigma/r)^4 - sqrt(2)/3 (sigma / (r + 0.61 sigma / sqrt(2)))^3], from layers of
     * Lennard-Jones atoms.
     */
    static WallLaw lj1043(Value epsilon, Value sigma) {
        return (code, distance, _) -> {
            Scalar strength = epsilon.at(code).times(2 * Math.PI), size = sigma.at(code);
            Scalar deeper = distance.plus(size.times(0.61 / Math.sqrt(2)));
            return powers(strength, size, distance, 0.4, 10, 4)
                    .plus(powers(strength.times(Math.sqrt(2) / 3), size, deeper, 0, 1, 3));
        };
    }

    /** E = epsilon (r - cutoff)^2, with epsilon in energy per distance squared. */
    static WallLaw harmonic(Value epsilon) {
        return (code, distance, cutoff) -> {
            Scalar strength = epsilon.at(code), excess = distance.minus(cutoff);
            return new Effect(excess.squared().times(strength), excess.times(strength.times(-2)));
        };
    }

    /** E = depth [exp(-2 alpha (r - r0)) - 2 exp(-alpha (r - r0))]. */
    static WallLaw morse(Value depth, Value alpha, Value r0) {
        return (code, distance, _) -> {
            Scalar strength = depth.at(code), rate = alpha.at(code);
            Scalar decay = r0.at(code).minus(distance).times(rate).exp();
            return new Effect(
                    decay.times(decay.minus(2)).times(strength),
                    decay.times(decay.minus(1)).times(strength.times(rate).times(2)));
        };
    }

    /** E = strength [weight (size/r)^steep - (size/r)^soft]. */
    private static Effect powers(Scalar strength, Scalar size, Scalar distance, double weight, int steep, int soft) {
        Scalar ratio = size.over(distance), repulsion = ratio.power(steep), attraction = ratio.power(soft);
        return new Effect(
                repulsion.times(weight).minus(attraction).times(strength),
                repulsion
                        .times(weight * steep)
                        .minus(attraction.times(soft))
                        .times(strength)
                        .over(distance));
    }
}
