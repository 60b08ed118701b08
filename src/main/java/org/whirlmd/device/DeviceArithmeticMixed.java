package org.whirlmd.device;

import org.whirlmd.dynamics.program.Arithmetic;
import org.whirlmd.force.ArithmeticMixed;
import uk.ac.manchester.tornado.api.math.TornadoMath;

/** A device's fast functions. The PTX back end has exp, log and sin in single precision only, so series stand in for double. */
final class DeviceArithmeticMixed extends ArithmeticMixed {
    static final DeviceArithmeticMixed INSTANCE = new DeviceArithmeticMixed();

    private static final boolean SINGLE = Float.SIZE == Integer.SIZE;
    private static final int HALVINGS = 12;

    private DeviceArithmeticMixed() {}

    /** The square of the hardware's reciprocal square root, since TornadoVM offers no fast division. */
    @Override
    public float reciprocal(float value) {
        float root = reciprocalRoot(value);
        return root * root;
    }

    @Override
    public float reciprocalRoot(float value) {
        return 1f / TornadoMath.sqrt(value);
    }

    @Override
    public float exp(float value) {
        return SINGLE ? TornadoMath.exp(value) : (float) Arithmetic.exp(value);
    }

    @Override
    public float log(float value) {
        return SINGLE ? TornadoMath.log(value) : (float) logBySeries(value);
    }

    @Override
    public float sin(float value) {
        return SINGLE ? TornadoMath.sin(value) : (float) sinBySeries(value);
    }

    /** Square roots bring the value close to 1, and a step of Newton's method restores the digits that they lose. */
    private static double logBySeries(double value) {
        double root = value;
        for (int halving = 0; halving < HALVINGS; halving++) {
            root = TornadoMath.sqrt(root);
        }
        double z = (root - 1) / (root + 1), z2 = z * z;
        double rough = (2 << HALVINGS) * z * (1 + z2 * (1 / 3.0 + z2 * (1 / 5.0 + z2 * (1 / 7.0 + z2 / 9))));
        return rough + (value * Arithmetic.exp(-rough) - 1);
    }

    private static double sinBySeries(double angle) {
        double acute = Math.min(angle, Math.PI - angle), sum = 1;
        for (int term = 0; term < 10; term++) {
            sum = 1 - sum * acute * acute * (1.0 / ((20 - 2 * term) * (21 - 2 * term)));
        }
        return acute * sum;
    }
}
