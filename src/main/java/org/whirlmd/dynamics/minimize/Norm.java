package org.whirlmd.dynamics.minimize;

/** A measure of the forces on all atoms, together with those on a relaxing box. */
public enum Norm {
    /** The length of the vector of all components. */
    TWO,
    /** The largest component. */
    INF,
    /** The length of the largest force on an atom. */
    MAX
}
