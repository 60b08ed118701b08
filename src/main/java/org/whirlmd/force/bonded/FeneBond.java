package org.whirlmd.force.bonded;

import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;

/**
 * {@code bond_style fene}: E = -K R0^2 / 2 ln(1 - (r / R0)^2), plus the Lennard-Jones energy cut at its minimum and
 * shifted to zero there. A bond that reaches R0 stops the run.
 */
public final class FeneBond extends ParametricPotential {
    public FeneBond() {
        super(TermKind.BOND, "fene", "K R0 epsilon sigma");
    }

    @Override
    protected Law law(Coefficients given) {
        return Law.fene(given.get(0), Require.positive(given.get(1), "R0"), given.get(2), given.get(3));
    }
}
