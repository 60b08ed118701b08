package org.whirlmd.host;

import static org.whirlmd.dynamics.program.TileMixed.SIZE;
import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.neighbor.Columns.GROUPS;
import static org.whirlmd.neighbor.Columns.VELOCITY;
import static org.whirlmd.neighbor.Frame.FROM_ANCHORS;

import org.whirlmd.neighbor.Cells;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.SortedAtoms;

/**
 * Does what {@link HostStateMixed#follow} does, for a tile of atoms, in loops that the compiler turns into SIMD. Those have no
 * branches, and never read and write arrays of one type. They only look for signs of a verdict, which is rare.
 */
final class FollowerMixed {
    /** Looking this much more strictly makes up for rounding. */
    private static final double STRICTER = 1 - 1e-9;

    private final HostStateMixed state;
    private final SortedAtoms atoms;
    private final double[] frame;
    /** The tile's fractions along each axis, in floating and in fixed point. */
    private final double[][] fractions = new double[3][SIZE];

    private final long[][] fixed = new long[3][SIZE];
    private int first, count;

    FollowerMixed(HostStateMixed state) {
        this.state = state;
        atoms = state.atoms;
        frame = state.frame;
    }

    /** Writes the sites of a range of freshly gathered slots. */
    void begin(int from, int to) {
        for (int start = from; start < to; start += SIZE) {
            writeSites(start, Math.min(to, start + SIZE));
        }
    }

    /** Writes the sites of the owned atoms in a tile, and returns the verdict on their moves. */
    int follow(int from, int to) {
        // The sites of a halo come from elsewhere.
        if (!state.hasHalo || (state.ghostsApart && to <= state.steppedSlots())) {
            writeSites(from, to);
            if ((outside(0) | outside(1) | outside(2) | stale() | fast()) >= 0) {
                return 0;
            }
        }
        int verdict = 0;
        for (int slot = from; slot < to; slot++) {
            verdict |= atoms.owns(slot) ? state.follow(slot) : 0;
        }
        return verdict;
    }

    private void writeSites(int from, int to) {
        first = from;
        count = to - from;
        for (int axis = 0; axis < 3; axis++) {
            System.arraycopy(atoms.motion(), axis * atoms.stride + first, fractions[axis], 0, count);
        }
        findFractions();
        for (int axis = 0; axis < 3; axis++) {
            fix(fractions[axis], fixed[axis]);
            write(fixed[axis], state.grid[Frame.SITE_SHIFT + axis], state.siteOf(first) + axis * state.sitePitch());
        }
    }

    /**
     * Turns the positions into fractions, like {@link Cells#fractionX}. The frame is read first, as the compiler cannot
     * tell that the stores leave it alone.
     */
    private void findFractions() {
        double[] xs = fractions[0], ys = fractions[1], zs = fractions[2];
        double left = frame[Frame.CORNER], front = frame[Frame.CORNER + 1], bottom = frame[Frame.CORNER + 2];
        double xx = frame[Frame.TO_FRACTIONS + Frame.XX],
                xy = frame[Frame.TO_FRACTIONS + Frame.XY],
                xz = frame[Frame.TO_FRACTIONS + Frame.XZ];
        double yy = frame[Frame.TO_FRACTIONS + Frame.YY],
                yz = frame[Frame.TO_FRACTIONS + Frame.YZ],
                zz = frame[Frame.TO_FRACTIONS + Frame.ZZ];
        for (int atom = 0, end = count; atom < end; atom++) {
            double x = xs[atom] - left, y = ys[atom] - front, z = zs[atom] - bottom;
            xs[atom] = xx * x + xy * y + xz * z;
            ys[atom] = yy * y + yz * z;
            zs[atom] = zz * z;
        }
    }

    private void fix(double[] in, long[] out) {
        for (int atom = 0, end = count; atom < end; atom++) {
            out[atom] = Cells.fixedPoint(in[atom]);
        }
    }

    private void write(long[] in, int shift, int at) {
        @Fixed int[] sites = state.sites;
        if (state.clustered) {
            for (int atom = 0, end = count; atom < end; atom += CLUSTER) {
                for (int member = 0; member < CLUSTER; member++) {
                    sites[at + CLUSTER * atom + member] = (@Fixed int) (in[atom + member] >> shift);
                }
            }
        } else {
            for (int atom = 0, end = count; atom < end; atom++) {
                sites[at + atom] = (@Fixed int) (in[atom] >> shift);
            }
        }
    }

    /** Negative if an owned atom may be outside the frame; {@link #stale} and {@link #fast} answer likewise. */
    private long outside(int axis) {
        double[] in = fractions[axis];
        int[] tags = atoms.tags();
        double middle = (frame[Frame.LOWEST + axis] + frame[Frame.HIGHEST + axis]) / 2;
        long limit = limit(frame[Frame.HIGHEST + axis] - middle), signs = 0;
        for (int atom = 0, groups = GROUPS * atoms.stride + first, end = count; atom < end; atom++) {
            signs |= excess(in[atom] - middle, limit, tags[groups + atom]);
        }
        return signs;
    }

    /** Overwrites the fractions. */
    private long stale() {
        for (int axis = 0; axis < 3; axis++) {
            findMoves(fixed[axis], axis * atoms.stride + first, fractions[axis]);
        }
        double[] as = fractions[0], bs = fractions[1], cs = fractions[2];
        int[] tags = atoms.tags();
        double xx = frame[FROM_ANCHORS + Frame.XX],
                xy = frame[FROM_ANCHORS + Frame.XY],
                xz = frame[FROM_ANCHORS + Frame.XZ];
        double yy = frame[FROM_ANCHORS + Frame.YY],
                yz = frame[FROM_ANCHORS + Frame.YZ],
                zz = frame[FROM_ANCHORS + Frame.ZZ];
        long limit = limit(frame[Frame.STALE_MOVE2]), signs = 0;
        for (int atom = 0, groups = GROUPS * atoms.stride + first, end = count; atom < end; atom++) {
            double b = bs[atom], c = cs[atom], dx = xx * as[atom] + xy * b + xz * c, dy = yy * b + yz * c, dz = zz * c;
            signs |= excess(dx * dx + dy * dy + dz * dz, limit, tags[groups + atom]);
        }
        return signs;
    }

    private void findMoves(long[] in, int at, double[] out) {
        int[] anchors = atoms.anchors;
        for (int atom = 0, end = count; atom < end; atom++) {
            out[atom] = Cells.anchor(in[atom]) - anchors[at + atom];
        }
    }

    private long fast() {
        double[] motion = atoms.motion();
        int[] tags = atoms.tags();
        int stride = atoms.stride, xs = VELOCITY * stride + first, ys = xs + stride, zs = ys + stride;
        long limit = limit(frame[Frame.TOP_SPEED2]), signs = 0;
        for (int atom = 0, groups = GROUPS * stride + first, end = count; atom < end; atom++) {
            double x = motion[xs + atom], y = motion[ys + atom], z = motion[zs + atom];
            signs |= excess(x * x + y * y + z * z, limit, tags[groups + atom]);
        }
        return signs;
    }

    /** The bits of numbers without a sign rise with their values, up to those of NaN. */
    private static long limit(double bound) {
        return bound > 0 ? Double.doubleToRawLongBits(STRICTER * bound) - 1 : -1;
    }

    /** Negative if an atom is owned, and a value's size is not within a limit. */
    private static long excess(double value, long limit, int groups) {
        return (limit - Double.doubleToRawLongBits(Math.abs(value))) & (groups | -groups);
    }
}
