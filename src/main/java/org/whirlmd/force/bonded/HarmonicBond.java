package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;

/** {@code bond_style harmonic}: E = K (r - r0)^2. */
public final class HarmonicBond extends ParametricPotential {
    public HarmonicBond() {
        super(TermKind.BOND, "harmonic", "K r0");
    }

    @Override
    protected Law law(Coefficients given) {
        return Law.spring(given.get(0), given.get(1));
    }
}
