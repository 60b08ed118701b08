package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;

/** {@code angle_style cosine/squared}: E = K (cos theta - cos theta0)^2. */
public final class SquaredCosineAngle extends ParametricPotential {
    public SquaredCosineAngle() {
        super(TermKind.ANGLE, "cosine/squared", "K theta0");
    }

    @Override
    protected Law law(Coefficients given) {
        return Law.cosine(0, 0, given.get(0), 0, given.radians(1));
    }
}
