package org.whirlmd.force;

import org.apache.commons.math3.analysis.differentiation.DerivativeStructure;

/** An energy as a function of distance. Commons Math carries the derivative, and so the force, through the arithmetic. */
@FunctionalInterface
public interface Formula {
    DerivativeStructure energy(DerivativeStructure distance);

    /** The energy and its derivatives up to an order, at one distance. */
    default double[] derivatives(double distance, int order) {
        return energy(new DerivativeStructure(1, order, 0, distance)).getAllDerivatives();
    }
}
