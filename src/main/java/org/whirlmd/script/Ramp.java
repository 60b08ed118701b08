package org.whirlmd.script;

import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** A value that changes linearly between two coordinates along an axis, and stays constant beyond them. */
record Ramp(double low, double high, int axis, double start, double end) {
    Ramp {
        if (start == end) {
            throw new WhirlException("A ramp needs two different coordinates");
        }
    }

    static Ramp read(Arguments arguments, String what) {
        return new Ramp(
                arguments.real("lower " + what),
                arguments.real("upper " + what),
                arguments.axis("axis"),
                arguments.real("lower coordinate"),
                arguments.real("upper coordinate"));
    }

    /** In box units, for values along a direction. */
    Ramp scaled(Vec3 unit, int direction) {
        return new Ramp(
                low * unit.get(direction),
                high * unit.get(direction),
                axis,
                start * unit.get(axis),
                end * unit.get(axis));
    }

    double at(double[] positions, int atom) {
        return at(positions[3 * atom + axis]);
    }

    double at(double coordinate) {
        return low + Math.clamp((coordinate - start) / (end - start), 0, 1) * (high - low);
    }
}
