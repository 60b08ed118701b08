package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;

/** {@code dihedral_style opls}: E = the sum over n from 1 to 4 of Kn / 2 [1 - (-1)^n cos(n phi)]. */
public final class OplsDihedral extends ParametricPotential {
    public OplsDihedral() {
        super(TermKind.DIHEDRAL, "opls", "K1 K2 K3 K4");
    }

    @Override
    protected Law law(Coefficients given) {
        Series series = new Series();
        for (int n = 1; n <= 4; n++) {
            series.addRaised(given.get(n - 1) / 2, n % 2 == 0 ? -1 : 1, n);
        }
        return series.law();
    }
}
