package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;
import org.whirlmd.model.WhirlException;

/**
 * {@code improper_style umbrella}: E = K / 2 [(cos omega - cos omega0) / sin omega0]^2, or K (1 - cos omega) if omega0
 * is 0. Omega is the angle between the plane of the first three atoms and the line from the first to the fourth.
 */
public final class UmbrellaImproper extends ParametricPotential {
    public UmbrellaImproper() {
        super(TermKind.IMPROPER, "umbrella", "K omega0");
    }

    @Override
    protected Law law(Coefficients given) {
        double rest = given.radians(1), sine = StrictMath.sin(rest);
        if (!(rest >= 0 && rest < Math.PI)) {
            throw new WhirlException("The angle omega0 must be from 0 to below 180, not " + given.get(1));
        }
        return rest == 0 ? Law.umbrella(-given.get(0), 0, 0) : Law.umbrella(0, given.get(0) / (2 * sine * sine), rest);
    }
}
