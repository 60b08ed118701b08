package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;

/** {@code angle_style harmonic}: E = K (theta - theta0)^2, with theta0 in degrees and K per square radian. */
public final class HarmonicAngle extends ParametricPotential {
    public HarmonicAngle() {
        super(TermKind.ANGLE, "harmonic", "K theta0");
    }

    @Override
    protected Law law(Coefficients given) {
        return Law.bend(given.get(0), given.radians(1), 0, 0);
    }
}
