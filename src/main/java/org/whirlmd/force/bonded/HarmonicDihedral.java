package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;

/** {@code dihedral_style harmonic}: E = K [1 + d cos(n phi)], where d is 1 or -1. */
public final class HarmonicDihedral extends ParametricPotential {
    public HarmonicDihedral() {
        super(TermKind.DIHEDRAL, "harmonic", "K d n");
    }

    @Override
    protected Law law(Coefficients given) {
        return new Series()
                .addRaised(given.get(0), given.sign(1), given.multiplicity(2))
                .law();
    }
}
