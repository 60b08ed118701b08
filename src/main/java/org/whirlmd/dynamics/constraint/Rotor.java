package org.whirlmd.dynamics.constraint;

import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Vector;

/** How a free body's orientation is advanced by a step. Both ways are of second order. */
public enum Rotor {
    /** Richardson extrapolation from one whole and two half Euler steps, as in {@code fix rigid}. */
    RICHARDSON {
        @Override
        Quaternion turn(Quaternion from, Vector momentum, Vector inverseMoments, double time) {
            Quaternion rate = rate(from, momentum, inverseMoments);
            Quaternion whole = from.plus(rate, time).normalized();
            Quaternion half = from.plus(rate, time / 2).normalized();
            Quaternion halves =
                    half.plus(rate(half, momentum, inverseMoments), time / 2).normalized();
            return halves.plus(whole, -0.5).normalized();
        }
    },

    /**
     * Exact turns about one principal axis after another, which is reversible and symplectic (Miller et al., J. Chem.
     * Phys. 116, 8649, 2002), as in {@code fix rigid/nve}.
     */
    SPLITTING {
        @Override
        Quaternion turn(Quaternion from, Vector momentum, Vector inverseMoments, double time) {
            Quaternion turned = from;
            Vector own = from.toBody(momentum);
            for (int axis : new int[] {0, 1, 2, 1, 0}) {
                Quaternion part = Quaternion.about(
                        axis, own.get(axis).times(inverseMoments.get(axis)).times(axis == 2 ? time : time / 2));
                turned = turned.times(part);
                own = part.toBody(own);
            }
            return turned.normalized();
        }
    };

    /** The angular momentum is along the axes of space, and the moments along those of the body. */
    abstract Quaternion turn(Quaternion from, Vector momentum, Vector inverseMoments, double time);

    /** The angular velocity. */
    static Vector spin(Quaternion orientation, Vector momentum, Vector inverseMoments) {
        return orientation.toSpace(orientation.toBody(momentum).times(inverseMoments));
    }

    private static Quaternion rate(Quaternion orientation, Vector momentum, Vector inverseMoments) {
        return orientation.times(new Quaternion(
                Scalar.ZERO, orientation.toBody(momentum).times(inverseMoments).times(0.5)));
    }
}
