package org.whirlmd.dynamics.minimize;

/** The configurations x + alpha h that a {@link LineSearch} chooses among. It starts at alpha = 0. */
interface Line {
    /** Goes there, and computes energy and forces. */
    void moveTo(double alpha);

    double energy();

    /** How fast the energy falls with alpha: f.h. */
    double descent();

    /** The alpha beyond which an atom or the box would move too far. */
    double reach();

    /** The largest component of h. */
    double pace();
}
