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
        return energies.entrySet().stream()
                .filter(part -> sources.contains(part.getKey()))
                .map(Map.Entry::getValue)
                .reduce(0.0, Double::sum);
    }

    public Tensor virialOf(Set<Contribution> sources) {
        return virials.entrySet().stream()
                .filter(part -> sources.contains(part.getKey()))
                .map(Map.Entry::getValue)
                .reduce(Tensor.ZERO, Tensor::plus);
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
