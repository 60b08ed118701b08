package org.whirlmd.force;

/** 1 / x by division. */
public class ReciprocalMixed extends ArithmeticMixed {
    protected ReciprocalMixed() {}

    @Override
    public float reciprocal(float value) {
        return of(value);
    }

    public float of(float value) {
        return 1f / value;
    }
}
