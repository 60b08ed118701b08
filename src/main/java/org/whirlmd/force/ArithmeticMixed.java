package org.whirlmd.force;

/**
 * The functions that kernel bodies call. These are Java's; a GPU has far faster ones, which only TornadoVM's API can name.
 * Callers pass a constant, so calls are inlined on both. It is a class because the PTX back end fails on an interface.
 */
public class ArithmeticMixed {
    public static final ArithmeticMixed JAVA = new ArithmeticMixed();

    private static final boolean SINGLE = Float.SIZE == Integer.SIZE;

    protected ArithmeticMixed() {}

    public float reciprocal(float value) {
        return 1f / value;
    }

    /** One over the square root. */
    public float reciprocalRoot(float value) {
        return 1f / (float) Math.sqrt(value);
    }

    public float exp(float value) {
        return (float) (SINGLE ? ShortSeries.exp(value) : Math.exp(value));
    }

    public float log(float value) {
        return (float) (SINGLE ? ShortSeries.log(value) : Math.log(value));
    }

    /** Only for angles from 0 to pi. */
    public float sin(float value) {
        return (float) (SINGLE ? ShortSeries.sin(value) : Math.sin(value));
    }
}
