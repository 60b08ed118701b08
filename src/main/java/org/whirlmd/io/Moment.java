package org.whirlmd.io;

import java.util.OptionalDouble;

/**
 * When a frame is taken. Formats record as much of it as they have room for.
 *
 * @param energy the potential energy of the whole system
 */
public record Moment(long step, double time, double timestep, OptionalDouble energy, OptionalDouble temperature) {
    public Moment(long step, double time, double timestep) {
        this(step, time, timestep, OptionalDouble.empty(), OptionalDouble.empty());
    }
}
