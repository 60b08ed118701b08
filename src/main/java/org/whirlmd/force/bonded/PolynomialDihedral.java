package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;

/** {@code dihedral_style nharmonic}: E = the sum over i from 1 to n of Ai cos^(i - 1) phi. */
public final class PolynomialDihedral extends ParametricPotential {
    public PolynomialDihedral() {
        super(TermKind.DIHEDRAL, "nharmonic", "n A1 ...");
    }

    @Override
    protected Law law(Coefficients given) {
        given.requireCount(1 + given.multiplicity(0));
        return new Series().addPowers(given.from(1)).law();
    }
}
