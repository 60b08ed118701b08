package org.whirlmd.dynamics.minimize;

/** A way downhill. */
public sealed interface Method permits Method.ConjugateGradient, Method.SteepestDescent, Fire {
    /**
     * Searches along h = f + max(0, f.(f - g) / g.g) h, where g is the force before the last search (Polak and Ribière,
     * Rev. Fr. Inform. Rech. Opér. 3, 35 (1969)).
     */
    record ConjugateGradient(LineSearch search) implements Method {}

    /** Searches along the force. */
    record SteepestDescent(LineSearch search) implements Method {}
}
