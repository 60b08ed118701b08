package demo;

import org.whirlmd.force.bonded.Coefficients;
import org.whirlmd.force.bonded.Law;
import org.whirlmd.force.bonded.ParametricPotential;
import org.whirlmd.model.TermKind;

/** E = K (theta - theta0)^4, with theta0 given in degrees. */
public final class QuarticWellAngle extends ParametricPotential {
    public QuarticWellAngle() {
        super(TermKind.ANGLE, "well", "K theta0");
    }

    @Override
    protected Law law(Coefficients given) {
        return Law.ofAngle(theta -> theta.subtract(given.radians(1)).pow(4).multiply(given.get(0)));
    }
}
