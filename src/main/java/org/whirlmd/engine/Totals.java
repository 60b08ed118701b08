package org.whirlmd.engine;

import java.util.function.IntToDoubleFunction;
import org.whirlmd.model.Tensor;

/**
 * Sums over all atoms at one step.
 *
 * @param pairEnergy without tail corrections
 * @param virial the sum over pairs of separation times force
 * @param kinetic the sum over atoms of mass times velocity times velocity, not converted to energy units
 */
public record Totals(double pairEnergy, Tensor virial, Tensor kinetic) {
    /** How many sums make up the totals. */
    public static final int SUMS = 13;

    /** Adds partial sums in a fixed order. Sum k of part p is at {@code k * parts + p}. */
    public static Totals of(IntToDoubleFunction partialSums, int parts) {
        double[] sums = new double[SUMS];
        for (int index = 0; index < SUMS * parts; index++) {
            sums[index / parts] += partialSums.applyAsDouble(index);
        }
        return new Totals(sums[0], Tensor.at(sums, 1), Tensor.at(sums, 7));
    }

    Totals plus(Totals other) {
        return new Totals(pairEnergy + other.pairEnergy, virial.plus(other.virial), kinetic.plus(other.kinetic));
    }

    boolean isFinite() {
        return Double.isFinite(pairEnergy + virial.trace() + kinetic.trace());
    }
}
