package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;

/** {@code dihedral_style fourier}: E = the sum over m terms of K [1 + cos(n phi - d)], with d in degrees. */
public final class FourierDihedral extends ParametricPotential {
    public FourierDihedral() {
        super(TermKind.DIHEDRAL, "fourier", "m K1 n1 d1 ...");
    }

    @Override
    protected Law law(Coefficients given) {
        given.requireCount(1 + 3 * given.multiplicity(0));
        Series series = new Series();
        for (int at = 1; at < given.count(); at += 3) {
            series.addShifted(given.get(at), given.multiplicity(at + 1), given.radians(at + 2));
        }
        return series.law();
    }
}
