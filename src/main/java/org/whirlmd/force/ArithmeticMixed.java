package org.whirlmd.force;

/**
 * The functions that kernel bodies call. These are Java's; a GPU has far faster ones, which only TornadoVM's API can name.
 * Callers pass a constant, so calls are inlined on both. It is a class because the PTX back end fails on an interface.
 */
public class ArithmeticMixed {
    public static final ArithmeticMixed JAVA = new ArithmeticMixed();

    protected ArithmeticMixed() {}

    public float reciprocal(float value) {
        return 1f / value;
    }

    /** One over the square root. */
    public float reciprocalRoot(float value) {
        return 1f / (float) Math.sqrt(value);
    }

    public float exp(float value) {
        return (float) Math.exp(value);
    }

    public float log(float value) {
        return (float) Math.log(value);
    }

    /** Only for angles from 0 to pi. In single precision a series does, and spares the caller the saving of its registers. */
    public float sin(float value) {
        if (Float.SIZE > Integer.SIZE) {
            return (float) Math.sin(value);
        }
        double x = 0.5 * Math.PI - Math.abs(0.5 * Math.PI - value), square = x * x;
        double tail = 1 / 362880.0 - square * (1 / 39916800.0);
        return (float) (x + x * square * (-1 / 6.0 + square * (1 / 120.0 + square * (-1 / 5040.0 + square * tail))));
    }
}
