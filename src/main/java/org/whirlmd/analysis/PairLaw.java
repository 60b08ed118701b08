package org.whirlmd.analysis;

/** The pair potential as analysis needs it. Types count from 1. */
public interface PairLaw {
    /** The longest cutoff; 0 if atoms do not interact. */
    double cutoff();

    /** The energy of a pair; 0 beyond its cutoff. */
    double energy(int typeI, int typeJ, double distanceSquared);

    /** The repulsive force of a pair divided by its distance; 0 beyond its cutoff. */
    double forceOverDistance(int typeI, int typeJ, double distanceSquared);

    /** Whether {@link #excludes} can be true. */
    boolean hasExclusions();

    /** Whether the atoms with these indices are kept out of each other's neighbours. */
    boolean excludes(int atomI, int atomJ);
}
