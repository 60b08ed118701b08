package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;

/** {@code angle_style cosine/shift}: E = -Umin / 2 [1 + cos(theta - theta0)]. */
public final class ShiftedCosineAngle extends ParametricPotential {
    public ShiftedCosineAngle() {
        super(TermKind.ANGLE, "cosine/shift", "Umin theta0");
    }

    @Override
    protected Law law(Coefficients given) {
        return Law.cosineOfOffset(-given.get(0) / 2, -given.get(0) / 2, given.radians(1));
    }
}
