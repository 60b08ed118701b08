package org.whirlmd.model;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/**
 * The potential energy and the virial, the sum of separation times force, by source.
 *
 * @param coulombEnergy the part of the pairs' energy that is due to charges
 */
public record Tally(Map<Contribution, Double> energies, Map<Contribution, Tensor> virials, double coulombEnergy) {
    /** Copies the maps into ones of a fixed order, so that sums repeat. */
    public Tally {
        energies = Collections.unmodifiableMap(new EnumMap<>(energies));
        virials = Collections.unmodifiableMap(new EnumMap<>(virials));
    }

    public double energyOf(Set<Contribution> sources) {
        double sum = 0;
        for (Contribution source : energies.keySet()) {
            sum += sources.contains(source) ? energies.getOrDefault(source, 0.0) : 0;
        }
        return sum;
    }

    public Tensor virialOf(Set<Contribution> sources) {
        Tensor sum = Tensor.ZERO;
        for (Contribution source : virials.keySet()) {
            sum = sources.contains(source) ? sum.plus(virials.getOrDefault(source, Tensor.ZERO)) : sum;
        }
        return sum;
    }

    /** With more energy and virial from one source. */
    public Tally plus(Contribution source, double energy, Tensor virial) {
        Map<Contribution, Double> moreEnergy = new EnumMap<>(energies);
        Map<Contribution, Tensor> moreVirial = new EnumMap<>(virials);
        moreEnergy.merge(source, energy, Double::sum);
        moreVirial.merge(source, virial, Tensor::plus);
        return new Tally(moreEnergy, moreVirial, coulombEnergy);
    }
}
