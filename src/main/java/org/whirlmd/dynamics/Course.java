package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Value;
import org.whirlmd.model.Require;

/**
 * How {@link Deform} changes one length or tilt of the box. The time t counts from the step at which ramps start. Unless
 * both faces are given, a length changes about its middle.
 */
public sealed interface Course {
    /** Reaches these faces at the end of the run. A tilt reaches {@code hi - lo}. */
    record Final(double lo, double hi) implements Course {}

    /** Moves the faces by this much over the run. A tilt changes by {@code hi - lo}. */
    record Delta(double lo, double hi) implements Course {}

    /** Multiplies a length by this factor over the run, linearly. */
    record Scale(double factor) implements Course {
        public Scale {
            Require.positive(factor, "The scale of a length");
        }
    }

    /** L = L0 + speed t. */
    record Speed(double speed) implements Course {}

    /** L = L0 (1 + rate t). A tilt changes by rate t times the first length along its second axis. */
    record EngineeringRate(double rate) implements Course {}

    /** L = L0 exp(rate t). */
    record TrueRate(double rate) implements Course {}

    /** L = L0 + amplitude sin(2 pi t / period). */
    record Wiggle(double amplitude, double period) implements Course {
        public Wiggle {
            Require.positive(period, "The period of a wiggle");
        }
    }

    /** L = L0 + change. The rate is its time derivative, which only {@link Deform.Remap#VELOCITIES} needs. */
    record Given(Value change, Value rate) implements Course {}

    /** A length that keeps the volume as it was. Two such lengths change by one factor. */
    record Volume() implements Course {}
}
