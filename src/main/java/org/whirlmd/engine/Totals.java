package org.whirlmd.engine;

import org.whirlmd.model.Tensor;

/**
 * Sums over all atoms at one step.
 *
 * @param pairEnergy without tail corrections
 * @param virial the sum over pairs of separation times force
 * @param kinetic the sum over atoms of mass times velocity times velocity, not converted to energy units
 */
public record Totals(double pairEnergy, Tensor virial, Tensor kinetic) {}
