package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;

/** {@code bond_style morse}: E = D0 [1 - exp(-alpha (r - r0))]^2. */
public final class MorseBond extends ParametricPotential {
    public MorseBond() {
        super(TermKind.BOND, "morse", "D0 alpha r0");
    }

    @Override
    protected Law law(Coefficients given) {
        return Law.morse(given.get(0), given.get(1), given.get(2));
    }
}
