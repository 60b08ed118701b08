package org.whirlmd.dynamics;

import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;

/**
 * A prescribed motion for {@link Move}. In the formulas, X0 is an atom's origin and t the time since the motion began.
 * Along an axis for which neither position nor velocity is given, atoms obey Newton's equations.
 */
public sealed interface Motion {
    /** X = X0 + V t. */
    record Linear(PartialVector velocity) implements Motion {}

    /** X = X0 + A sin(2 pi t / period), with the velocity that follows from it. */
    record Wiggle(PartialVector amplitude, double period) implements Motion {
        public Wiggle {
            Require.positive(period, "The period of a motion");
        }
    }

    /** A right-handed rotation about the line through a point, which itself moves at a constant velocity. */
    record Rotate(Vec3 point, Vec3 axis, double period, Vec3 velocity) implements Motion {
        public Rotate {
            axis = axis.unit("A rotation axis");
            Require.positive(period, "The period of a motion");
        }
    }

    /**
     * X = X0 + displacement. An axis with only a displacement leaves velocities as they are; along one with only a
     * velocity, atoms drift with it.
     */
    record Given(PartialVector displacement, PartialVector velocity) implements Motion {}
}
