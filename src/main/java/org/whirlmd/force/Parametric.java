package org.whirlmd.force;

import java.util.List;
import org.whirlmd.model.PairParameters.Coefficients;

/** A pair potential whose coefficients are a few numbers for each pair of types, which files can hold. */
public sealed interface Parametric permits AnalyticPotential, Coulomb, ChargedPotential {
    /** Sets the coefficients of two types, in the order of {@code pair_coeff}. */
    Parametric set(int typeI, int typeJ, List<Double> values);

    /** The coefficients that were given, with their cutoffs, in order of types. */
    List<Coefficients> given();

    /** The coefficients of two types as data files list them, mixed if none were given. */
    Coefficients coefficients(int typeI, int typeJ, boolean withCutoff);

    /** Whether the like pairs' coefficients, without cutoffs, are all that was given. */
    boolean followsFromLikePairs();
}
