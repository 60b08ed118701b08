package org.whirlmd.force;

import java.util.List;
import org.whirlmd.model.SpecialBonds;

/**
 * A potential that is not made of others, with the pairs of types on which it acts.
 *
 * @param owner the style, or the sub-style of a hybrid, whose settings apply to it
 */
record Part(PairPotential potential, TypePairs served, PairPotential owner) {
    boolean isCoulomb() {
        return potential instanceof Coulomb;
    }

    /** Whether it acts between the sites of charges that are not all at their atoms. */
    boolean isOnSites() {
        return potential instanceof Coulomb coulomb && coulomb.water().isPresent();
    }

    /** The factor on a pair that is this many bonds apart, where 0 stands for an ordinary pair. */
    double weight(int bonds, SpecialBonds system) {
        List<Double> weights = isCoulomb()
                ? owner.specialCoulomb().orElse(system.coulomb())
                : owner.specialVanDerWaals().orElse(system.vanDerWaals());
        double weight = bonds == 0 ? 1 : weights.get(bonds - 1);
        // As in LAMMPS, nuclei repel each other in full or not at all.
        return potential instanceof Zbl ? Math.ceil(weight) : weight;
    }
}
