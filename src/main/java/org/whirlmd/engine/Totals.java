package org.whirlmd.engine;

import org.whirlmd.dynamics.program.Program;
import org.whirlmd.model.Tensor;

/**
 * Sums over all atoms at one step.
 *
 * @param pairEnergy without tail corrections
 * @param virial the sum over pairs of separation times force
 * @param kinetic the sum over atoms of mass times velocity times velocity, not converted to energy units
 * @param fixEnergy what fixes add to the potential energy
 * @param fixVirial what fixes add to the virial
 */
public record Totals(double pairEnergy, Tensor virial, Tensor kinetic, double fixEnergy, Tensor fixVirial) {
    static Totals of(Program program) {
        double[] frame = program.frame;
        int at = program.totals;
        return new Totals(
                frame[at],
                Tensor.at(frame, at + 1),
                Tensor.at(frame, at + 7),
                frame[program.added],
                Tensor.at(frame, program.added + 1));
    }

    boolean isFinite() {
        return Double.isFinite(pairEnergy + virial.trace() + kinetic.trace() + fixEnergy);
    }
}
