package demo;

import org.whirlmd.force.bonded.Coefficients;
import org.whirlmd.force.bonded.Law;
import org.whirlmd.force.bonded.ParametricPotential;
import org.whirlmd.model.TermKind;

/** E = K (r - r0)^4, for lengths up to 3 r0. */
public final class QuarticWellBond extends ParametricPotential {
    public QuarticWellBond() {
        super(TermKind.BOND, "well", "K r0");
    }

    @Override
    protected Law law(Coefficients given) {
        return Law.ofLength(r -> r.subtract(given.get(1)).pow(4).multiply(given.get(0)), 0, 3 * given.get(1));
    }
}
