package org.whirlmd.force.bonded;

import org.whirlmd.model.TermKind;

/** {@code angle_style cosine}: E = K (1 + cos theta). */
public final class CosineAngle extends ParametricPotential {
    public CosineAngle() {
        super(TermKind.ANGLE, "cosine", "K");
    }

    @Override
    protected Law law(Coefficients given) {
        return Law.cosine(0, given.get(0), 0, 0, Math.PI);
    }
}
