package org.whirlmd.force.bonded;

import java.util.List;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.WhirlException;

/** {@code zero}: terms with no energy. A bond may be given a rest length, and an angle one in degrees, for constraints. */
public final class ZeroTerms extends ParametricPotential {
    private final boolean ignoresCoefficients;

    /** @param ignoresCoefficients whether it passes over the coefficients of another style */
    public ZeroTerms(TermKind kind, boolean ignoresCoefficients) {
        super(kind, "zero", "...");
        this.ignoresCoefficients = ignoresCoefficients;
    }

    public boolean ignoresCoefficients() {
        return ignoresCoefficients;
    }

    @Override
    public List<String> arguments() {
        return ignoresCoefficients ? List.of("nocoeff") : List.of();
    }

    @Override
    protected Law law(Coefficients given) {
        if (ignoresCoefficients || given.count() == 0) {
            return Law.none(0);
        }
        if (given.count() > 1 || kind().atoms() > TermKind.ANGLE.atoms()) {
            throw new WhirlException("These are too many coefficients for " + this + " without nocoeff");
        }
        return Law.none(kind() == TermKind.BOND ? given.get(0) : given.radians(0));
    }
}
