package org.whirlmd.force;

/**
 * How a kernel body takes 1 / x. A CPU divides; a GPU has a far faster way, which only TornadoVM's API can name.
 * Callers pass a constant, so the call is inlined on both.
 */
public interface ReciprocalMixed {
    ReciprocalMixed DIVISION = value -> 1f / value;

    float of(float value);
}
