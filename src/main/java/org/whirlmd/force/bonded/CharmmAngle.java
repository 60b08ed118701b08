package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;

/**
 * {@code angle_style charmm}: E = K (theta - theta0)^2 + Kub (r - rub)^2, where r is the distance between the outer
 * atoms.
 */
public final class CharmmAngle extends ParametricPotential {
    public CharmmAngle() {
        super(TermKind.ANGLE, "charmm", "K theta0 Kub rub");
    }

    @Override
    protected Law law(Coefficients given) {
        return Law.bend(given.get(0), given.radians(1), given.get(2), given.get(3));
    }
}
