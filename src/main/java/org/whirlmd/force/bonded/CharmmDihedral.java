package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;
import org.whirlmd.model.WhirlException;

/**
 * {@code dihedral_style charmm}: E = K [1 + cos(n phi - d)], with d in degrees. The first and the last atom also
 * interact, by the weight times their 1-4 Lennard-Jones and Coulomb energies without a cutoff, which count as pair
 * energies.
 */
public final class CharmmDihedral extends ParametricPotential {
    public CharmmDihedral() {
        super(TermKind.DIHEDRAL, "charmm", "K n d weight");
    }

    @Override
    protected Law law(Coefficients given) {
        if (!(given.get(3) >= 0 && given.get(3) <= 1)) {
            throw new WhirlException("The weight of the 1-4 pair must be from 0 to 1, not " + given.get(3));
        }
        return new Series()
                .addShifted(given.get(0), given.multiplicity(1), given.radians(2))
                .law()
                .withEnds(given.get(3));
    }
}
