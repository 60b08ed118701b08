package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;

/** {@code angle_style cosine/delta}: E = K [1 - cos(theta - theta0)]. */
public final class DeltaCosineAngle extends ParametricPotential {
    public DeltaCosineAngle() {
        super(TermKind.ANGLE, "cosine/delta", "K theta0");
    }

    @Override
    protected Law law(Coefficients given) {
        return Law.cosineOfOffset(given.get(0), -given.get(0), given.radians(1));
    }
}
