package org.whirlmd.dynamics.constraint;

import org.whirlmd.model.TermKind;

/** Gives the rest length of a bond type, or the rest angle of an angle type in radians; {@code simulation::equilibrium}. */
@FunctionalInterface
public interface Equilibria {
    double of(TermKind kind, int type);
}
