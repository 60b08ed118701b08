package org.whirlmd.dynamics;

import java.util.List;
import org.whirlmd.dynamics.program.Cell;
import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Plan;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.model.Require;

/**
 * A Nose-Hoover chain (Martyna, Klein and Tuckerman, J. Chem. Phys. 97, 2635, 1992). Its first link damps some motion,
 * and each other link damps the one before. Link j has a position, a velocity v<sub>j</sub> and a mass Q<sub>j</sub>:
 *
 * <pre>
 * dv1/dt = (2K - n k T) / Q1 - v1 v2          dvj/dt = (Q(j-1) v(j-1)^2 - k T) / Qj - vj v(j+1)
 * </pre>
 *
 * for a motion with kinetic energy K and n degrees of freedom. A chain keeps its state from run to run.
 */
public final class Chain {
    /** Each link and sub-step adds code to every step. */
    private static final int MOST = 100;

    final double[] positions;
    final double[] velocities;
    private final int loops;

    /**
     * Makes a chain at rest.
     *
     * @param length the number of links; with none, the chain does nothing
     * @param loops the sub-steps into which each half step is divided
     */
    public Chain(int length, int loops) {
        positions = new double[Require.between(length, 0, MOST, "The length of a chain")];
        velocities = new double[length];
        this.loops = Require.between(loops, 1, MOST, "The number of sub-steps of a chain");
    }

    int length() {
        return positions.length;
    }

    int loops() {
        return loops;
    }

    /** The potential energy of each link, and then the kinetic energy of each. */
    double[] energies(double heat, double freedom, double firstMass, double mass) {
        double[] energies = new double[2 * length()];
        for (int link = 0; link < length(); link++) {
            energies[link] = (link == 0 ? freedom : 1) * heat * positions[link];
            energies[length() + link] = 0.5 * (link == 0 ? firstMass : mass) * velocities[link] * velocities[link];
        }
        return energies;
    }

    /** The chain during one run. All links after the first have one mass, Q. */
    final class Motion {
        private final List<Cell> position;
        private final List<Cell> velocity;
        /** What each link after the first gains from the one before in half a sub-step. */
        private final List<Cell> gain;

        private final double subStep;
        private final double retained;

        /** The drag is the rate at which the links lose velocity. */
        Motion(Plan plan, double drag) {
            position = plan.keep(positions);
            velocity = plan.keep(velocities);
            gain = plan.cells(length());
            subStep = plan.timestep() / 2 / loops;
            retained = 1 - 2 * subStep * drag;
        }

        /**
         * Prepares for the first step.
         *
         * @param heat k T / Q
         * @param ratio Q1 / Q
         */
        void start(Code code, Scalar heat, Scalar ratio) {
            for (int link = 1; link < length(); link++) {
                updateGain(code, link, heat, ratio);
            }
        }

        /**
         * Advances by half a step, in the symmetric splitting of Martyna et al. (Mol. Phys. 87, 1117, 1996).
         *
         * @param excess 2K / Q1
         * @param wanted n k T / Q1
         * @return the factor by which the motion is to be scaled
         */
        Scalar halfStep(Code code, Scalar excess, Scalar wanted, Scalar heat, Scalar ratio) {
            Scalar total = Scalar.ONE;
            Scalar push = code.let(excess.times(subStep / 2)), pull = code.let(wanted.times(-subStep / 2));
            for (int loop = 0; loop < loops && length() > 0; loop++) {
                Scalar[] damping = new Scalar[length()];
                for (int link = length() - 1; link >= 0; link--) {
                    damping[link] = link + 1 == length()
                            ? Scalar.ONE
                            : code.let(
                                    velocity.get(link + 1).times(-subStep / 4).exp());
                    kick(code, link, link == 0 ? push.plus(pull) : gain.get(link), damping[link], retained);
                }
                Scalar factor = code.let(velocity.getFirst().times(-subStep).exp());
                total = total.times(factor);
                Scalar cooled = push.times(factor.squared());
                push = loop + 1 < loops ? code.let(cooled) : cooled;
                for (int link = 0; link < length(); link++) {
                    code.set(
                            position.get(link),
                            velocity.get(link).times(subStep).plus(position.get(link)));
                    if (link > 0) {
                        updateGain(code, link, heat, ratio);
                    }
                    kick(code, link, link == 0 ? push.plus(pull) : gain.get(link), damping[link], 1);
                }
            }
            return total;
        }

        private void kick(Code code, int link, Scalar added, Scalar damping, double kept) {
            Cell own = velocity.get(link);
            code.set(own, own.times(damping).plus(added).times(kept).times(damping));
        }

        private void updateGain(Code code, int link, Scalar heat, Scalar ratio) {
            Scalar weight = (link == 1 ? ratio : Scalar.ONE).times(subStep / 2);
            code.set(
                    gain.get(link),
                    velocity.get(link - 1).squared().times(weight).plus(heat.times(-subStep / 2)));
        }
    }
}
