package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;

/**
 * {@code improper_style harmonic}: E = K (chi - chi0)^2, where chi is the size of the dihedral angle of the four atoms.
 */
public final class HarmonicImproper extends ParametricPotential {
    public HarmonicImproper() {
        super(TermKind.IMPROPER, "harmonic", "K chi0");
    }

    @Override
    protected Law law(Coefficients given) {
        return Law.twist(given.get(0), given.radians(1));
    }
}
