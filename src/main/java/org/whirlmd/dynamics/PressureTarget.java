package org.whirlmd.dynamics;

import org.whirlmd.dynamics.program.Code;
import org.whirlmd.dynamics.program.Scalar;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/**
 * A pressure that changes linearly over each run, in pressure units.
 *
 * @param damping roughly the time in which the pressure relaxes
 */
public record PressureTarget(double first, double last, double damping) {
    public PressureTarget {
        if (!Double.isFinite(first + last)) {
            throw new WhirlException("A target pressure must be finite");
        }
        Require.positive(damping, "The damping time of a barostat");
    }

    Scalar at(Code code) {
        return Value.ramp(first, last).at(code);
    }
}
