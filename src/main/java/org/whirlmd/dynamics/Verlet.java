package org.whirlmd.dynamics;

import static org.whirlmd.neighbor.Columns.GROUPS;
import static org.whirlmd.neighbor.Columns.TYPE;
import static org.whirlmd.neighbor.Columns.VELOCITY;
import static org.whirlmd.neighbor.Frame.BY_TYPE;
import static org.whirlmd.neighbor.Frame.HALF_KICK;
import static org.whirlmd.neighbor.Frame.MOVING_GROUPS;
import static org.whirlmd.neighbor.Frame.TIMESTEP;

/**
 * The kernel body of velocity Verlet: half a kick, a drift, new forces, half a kick. Between outputs, the last half kick
 * of one step and the first of the next are applied as one.
 */
public final class Verlet {
    private Verlet() {}

    /** Applies {@code halfKicks} times v += f dt / 2m, then {@code drifts} times x += v dt, if the atom may move. */
    public static void advance(
            int slot,
            double fx,
            double fy,
            double fz,
            int halfKicks,
            int drifts,
            double[] motion,
            int[] tags,
            double[] frame,
            int[] grid,
            int stride) {
        if ((tags[GROUPS * stride + slot] & grid[MOVING_GROUPS]) != 0) {
            double kick = halfKicks * frame[BY_TYPE + 2 * tags[TYPE * stride + slot] + HALF_KICK];
            double time = drifts * frame[TIMESTEP];
            int velocity = VELOCITY * stride + slot;
            double vx = motion[velocity] + kick * fx;
            double vy = motion[velocity + stride] + kick * fy;
            double vz = motion[velocity + 2 * stride] + kick * fz;
            double x = motion[slot] + time * vx;
            double y = motion[stride + slot] + time * vy;
            double z = motion[2 * stride + slot] + time * vz;
            motion[velocity] = vx;
            motion[velocity + stride] = vy;
            motion[velocity + 2 * stride] = vz;
            motion[slot] = x;
            motion[stride + slot] = y;
            motion[2 * stride + slot] = z;
        }
    }
}
