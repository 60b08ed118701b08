package org.whirlmd.device;

import org.whirlmd.force.ReciprocalMixed;
import uk.ac.manchester.tornado.api.math.TornadoMath;

/** 1 / x as the square of the hardware's reciprocal square root, since TornadoVM offers no fast division. */
final class FastReciprocalMixed extends ReciprocalMixed {
    static final FastReciprocalMixed INSTANCE = new FastReciprocalMixed();

    private FastReciprocalMixed() {}

    @Override
    public float of(float value) {
        float root = 1f / TornadoMath.sqrt(value);
        return root * root;
    }
}
