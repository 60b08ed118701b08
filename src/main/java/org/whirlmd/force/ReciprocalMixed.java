package org.whirlmd.force;

/**
 * How a kernel body takes 1 / x. This divides; a GPU has a far faster way, which only TornadoVM's API can name. Callers
 * pass a constant, so the call is inlined on both. It is a class because the PTX back end fails on an interface.
 */
public class ReciprocalMixed {
    public static final ReciprocalMixed DIVISION = new ReciprocalMixed();

    protected ReciprocalMixed() {}

    public float of(float value) {
        return 1f / value;
    }
}
