package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;

/** {@code dihedral_style multi/harmonic}: E = the sum over n from 1 to 5 of An cos^(n - 1) phi. */
public final class MultiHarmonicDihedral extends ParametricPotential {
    public MultiHarmonicDihedral() {
        super(TermKind.DIHEDRAL, "multi/harmonic", "A1 A2 A3 A4 A5");
    }

    @Override
    protected Law law(Coefficients given) {
        return new Series().addPowers(given.from(0)).law();
    }
}
