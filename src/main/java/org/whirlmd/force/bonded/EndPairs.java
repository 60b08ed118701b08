package org.whirlmd.force.bonded;

/**
 * The pair energy between the first and the last atom of a dihedral, which the pair potential defines.
 *
 * @hidden
 */
@FunctionalInterface
public interface EndPairs {
    /** Lennard-Jones coefficients, and the Coulomb energy times the distance. */
    record Pair(double epsilon, double sigma, double coulomb) {}

    /** For two atoms, by their indices. */
    Pair between(int first, int last);
}
