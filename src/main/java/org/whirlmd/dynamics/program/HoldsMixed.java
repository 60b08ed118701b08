package org.whirlmd.dynamics.program;

import static org.whirlmd.dynamics.program.Figure.LENGTH2;
import static org.whirlmd.dynamics.program.Figure.WEIGHT;
import static org.whirlmd.neighbor.Columns.VELOCITY;
import static org.whirlmd.neighbor.Frame.EDGES;
import static org.whirlmd.neighbor.Frame.INVERSE;

import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.LinksMixed;

/**
 * The kernel body that holds {@link Clusters}. The thread that has a cluster's centre reads and writes all its atoms, so
 * the pass needs a stage of its own.
 *
 * <p>Bond i is r<sub>i</sub> now, and would become s<sub>i</sub> without constraints. It gets the impulse
 * l<sub>i</sub> r<sub>i</sub>, whose multiplier comes from {@link Multipliers}.
 */
final class HoldsMixed {
    /** Modes: give the s their lengths; make the s, which are velocities, normal to the r; pull the r like springs. */
    static final int LENGTHS = 0, SPEEDS = 1, SPRINGS = 2;

    /** The sum that follows the six of the virial: that of the springs' squared strains. */
    static final int STRAIN = 6;

    /** Offsets in the pass. Those from {@code TOLERANCE} to {@code TO_FORCE} are registers. */
    private static final int MODE = 0, FIGURES = 1, PERIODIC = 2, ITERATIONS = 3, FAULT = 4, SUMS = 5, SHARES = 6;

    private static final int MOVED = 7, AXES = 8, TOLERANCE = 9, PER_VELOCITY = 10, PER_FORCE = 11;
    private static final int TO_MOTION = 12, TO_FORCE = 13, VIRIAL_COLUMNS = 14;

    /** Makes a number of box edges positive, so that a cast rounds it down. */
    private static final int OFFSET = 1 << 20;

    private HoldsMixed() {}

    static void run(
            int first,
            int end,
            int at,
            long step,
            int[] code,
            double[] frame,
            double[] motion,
            int[] tags,
            float[] forces,
            double[] work,
            int sums,
            int locals,
            int pitch,
            int stride) {
        for (int slot = first; slot < end; slot++) {
            if (motion[code[at + FIGURES] * stride + slot] != 0) {
                hold(slot, at, step, code, frame, motion, tags, forces, work, sums, locals, pitch, stride);
            }
        }
    }

    private static void hold(
            int o,
            int at,
            long step,
            int[] code,
            double[] frame,
            double[] motion,
            int[] tags,
            float[] forces,
            double[] work,
            int sums,
            int out,
            int pitch,
            int stride) {
        int own = code[at + FIGURES] * stride + o, figure = (int) motion[own], mode = code[at + MODE];
        int a = LinksMixed.slotOf((int) motion[own + stride], tags, stride);
        int b = LinksMixed.slotOf((int) motion[own + 2 * stride], tags, stride);
        int c = LinksMixed.slotOf((int) motion[own + 3 * stride], tags, stride);
        double triangle = frame[figure + Figure.TRIANGLE];
        double wo = frame[figure + WEIGHT], wa = frame[figure + WEIGHT + 1];
        double wb = frame[figure + WEIGHT + 2], wc = frame[figure + WEIGHT + 3];

        int periodic = code[at + PERIODIC], y = stride, z = 2 * stride;
        double r1x = motion[a] - motion[o], r1y = motion[y + a] - motion[y + o], r1z = motion[z + a] - motion[z + o];
        double r2x = motion[b] - motion[o], r2y = motion[y + b] - motion[y + o], r2z = motion[z + b] - motion[z + o];
        double r3x = motion[c] - motion[o], r3y = motion[y + c] - motion[y + o], r3z = motion[z + c] - motion[z + o];
        double span = dot(r1x, r2x, r3x, r1x, r2x, r3x) * frame[INVERSE + Frame.XX] * frame[INVERSE + Frame.XX]
                + dot(r1y, r2y, r3y, r1y, r2y, r3y) * frame[INVERSE + Frame.YY] * frame[INVERSE + Frame.YY]
                + dot(r1z, r2z, r3z, r1z, r2z, r3z) * frame[INVERSE + Frame.ZZ] * frame[INVERSE + Frame.ZZ];
        // Few clusters span half the box. Their images are found edge by edge from the last,
        // since an edge has no part along the axes of those after it.
        for (int edge = span < 0.25 ? 3 : 0; edge < 3; edge++) {
            int axis = 2 - edge;
            double scale = ((periodic >> axis) & 1) * frame[INVERSE + axis];
            double n1 = round(scale * pick(axis, r1x, r1y, r1z)), n2 = round(scale * pick(axis, r2x, r2y, r2z));
            double n3 = round(scale * pick(axis, r3x, r3y, r3z));
            double ex = pick(axis, frame[EDGES + Frame.XX], frame[EDGES + Frame.XY], frame[EDGES + Frame.XZ]);
            double ey = pick(axis, 0, frame[EDGES + Frame.YY], frame[EDGES + Frame.YZ]);
            double ez = pick(axis, 0, 0, frame[EDGES + Frame.ZZ]);
            r1x -= n1 * ex;
            r1y -= n1 * ey;
            r1z -= n1 * ez;
            r2x -= n2 * ex;
            r2y -= n2 * ey;
            r2z -= n2 * ez;
            r3x -= n3 * ex;
            r3y -= n3 * ey;
            r3z -= n3 * ez;
        }

        double time = frame[code[at + PER_VELOCITY]],
                reach = frame[code[at + PER_FORCE]],
                kept = mode == SPEEDS ? 0 : 1;
        double ox = travel(o, time, reach * wo, motion, forces, stride);
        double oy = travel(y + o, time, reach * wo, motion, forces, stride);
        double oz = travel(z + o, time, reach * wo, motion, forces, stride);
        double s1x = kept * r1x + travel(a, time, reach * wa, motion, forces, stride) - ox;
        double s1y = kept * r1y + travel(y + a, time, reach * wa, motion, forces, stride) - oy;
        double s1z = kept * r1z + travel(z + a, time, reach * wa, motion, forces, stride) - oz;
        double s2x = kept * r2x + travel(b, time, reach * wb, motion, forces, stride) - ox;
        double s2y = kept * r2y + travel(y + b, time, reach * wb, motion, forces, stride) - oy;
        double s2z = kept * r2z + travel(z + b, time, reach * wb, motion, forces, stride) - oz;
        double s3x = s2x - s1x, s3y = s2y - s1y, s3z = s2z - s1z;
        if (c != o) {
            s3x = kept * r3x + travel(c, time, reach * wc, motion, forces, stride) - ox;
            s3y = kept * r3y + travel(y + c, time, reach * wc, motion, forces, stride) - oy;
            s3z = kept * r3z + travel(z + c, time, reach * wc, motion, forces, stride) - oz;
        }
        r3x += triangle * (r2x - r1x);
        r3y += triangle * (r2y - r1y);
        r3z += triangle * (r2z - r1z);

        double r11 = dot(r1x, r1y, r1z, r1x, r1y, r1z), r22 = dot(r2x, r2y, r2z, r2x, r2y, r2z);
        double r12 = dot(r1x, r1y, r1z, r2x, r2y, r2z), r33 = dot(r3x, r3y, r3z, r3x, r3y, r3z);
        double s11 = dot(s1x, s1y, s1z, r1x, r1y, r1z), s12 = dot(s1x, s1y, s1z, r2x, r2y, r2z);
        double s21 = dot(s2x, s2y, s2z, r1x, r1y, r1z), s22 = dot(s2x, s2y, s2z, r2x, r2y, r2z);
        double gap1 = frame[figure + LENGTH2] - dot(s1x, s1y, s1z, s1x, s1y, s1z);
        double gap2 = frame[figure + LENGTH2 + 1] - dot(s2x, s2y, s2z, s2x, s2y, s2z);
        double gap3 = frame[figure + LENGTH2 + 2] - dot(s3x, s3y, s3z, s3x, s3y, s3z);
        // A bit for each solver: TornadoVM is safest with plain if blocks, one after another.
        int solver = mode == LENGTHS ? 1 + (int) triangle : 4 * mode;
        double strain = 0;
        if ((solver & 2) != 0) {
            Multipliers.ofTriangle(
                    r11, r22, r12, s11, s12, s21, s22, gap1, gap2, gap3, figure, frame, work, out, pitch);
        }
        if ((solver & 5) != 0) {
            Multipliers.byIteration(
                    r11,
                    r22,
                    r33,
                    r12,
                    dot(r1x, r1y, r1z, r3x, r3y, r3z),
                    dot(r2x, r2y, r2z, r3x, r3y, r3z),
                    s11,
                    s12,
                    dot(s1x, s1y, s1z, r3x, r3y, r3z),
                    s21,
                    s22,
                    dot(s2x, s2y, s2z, r3x, r3y, r3z),
                    dot(s3x, s3y, s3z, r1x, r1y, r1z),
                    dot(s3x, s3y, s3z, r2x, r2y, r2z),
                    dot(s3x, s3y, s3z, r3x, r3y, r3z),
                    gap1,
                    gap2,
                    gap3,
                    mode,
                    frame[code[at + TOLERANCE]],
                    code[at + ITERATIONS],
                    figure,
                    frame,
                    work,
                    out,
                    pitch);
        }
        if ((solver & 8) != 0) {
            strain = Multipliers.ofSpring(r11, frame[figure + LENGTH2], work, out)
                    + Multipliers.ofSpring(r22, frame[figure + LENGTH2 + 1], work, out + pitch)
                    + Multipliers.ofSpring(r33, frame[figure + LENGTH2 + 2], work, out + 2 * pitch);
        }

        double l1 = work[out], l2 = work[out + pitch], l3 = work[out + 2 * pitch];
        int solved = l1 * l1 + l2 * l2 + l3 * l3 < Multipliers.FAILED ? 1 : 0;
        if (solved == 0) {
            Frame.record(code[at + FAULT], tags[Columns.ORIGIN * stride + o], step, frame);
        }
        if (solved != 0) {
            double toForce = frame[code[at + TO_FORCE]], f1 = toForce * l1, f2 = toForce * l2, f3 = toForce * l3;
            push(o, a, b, c, f1 * r1x, f2 * r2x, f3 * r3x, triangle, forces);
            push(y + o, y + a, y + b, y + c, f1 * r1y, f2 * r2y, f3 * r3y, triangle, forces);
            push(z + o, z + a, z + b, z + c, f1 * r1z, f2 * r2z, f3 * r3z, triangle, forces);
        }
        for (int axis = 0; axis < solved * code[at + AXES]; axis++) {
            double g1 = l1 * pick(axis, r1x, r1y, r1z), g2 = l2 * pick(axis, r2x, r2y, r2z);
            double g3 = l3 * pick(axis, r3x, r3y, r3z), across = triangle * g3, factor = frame[code[at + TO_MOTION]];
            int column = (code[at + MOVED] + axis) * stride;
            motion[column + o] += factor * wo * (across - g1 - g2 - g3);
            motion[column + a] += factor * wa * (g1 - across);
            motion[column + b] += factor * wb * (g2 + across);
            motion[column + c] += factor * wc * g3;
        }
        if (solved * code[at + SUMS] != 0) {
            work[sums + STRAIN * pitch] += strain;
            for (int index = 0; index < 6; index++) {
                int i = index < 3 ? index : (index - 3) >> 1, j = index < 3 ? index : (index >> 1);
                double virial = frame[code[at + TO_FORCE]]
                        * (l1 * pick(i, r1x, r1y, r1z) * pick(j, r1x, r1y, r1z)
                                + l2 * pick(i, r2x, r2y, r2z) * pick(j, r2x, r2y, r2z)
                                + l3 * pick(i, r3x, r3y, r3z) * pick(j, r3x, r3y, r3z));
                work[sums + index * pitch] += virial;
                if (code[at + SHARES] != 0) {
                    int column = code[at + VIRIAL_COLUMNS + index] * stride;
                    double share = virial * frame[figure + Figure.SHARE];
                    motion[column + o] += share;
                    motion[column + a] += share;
                    motion[column + b] += b == o ? 0 : share;
                    motion[column + c] += c == o ? 0 : share;
                }
            }
        }
    }

    /** How far one coordinate would move without constraints. */
    private static double travel(int own, double time, double reach, double[] motion, float[] forces, int stride) {
        return time * motion[VELOCITY * stride + own] + reach * forces[own];
    }

    /** Adds the three bonds' forces along one axis. The third is a triangle's, or else a star's. */
    private static void push(
            int o, int a, int b, int c, double f1, double f2, double f3, double triangle, float[] forces) {
        double across = triangle * f3;
        forces[o] += (float) (across - f1 - f2 - f3);
        forces[a] += (float) (f1 - across);
        forces[b] += (float) (f2 + across);
        if (c != o) {
            forces[c] += (float) f3;
        }
    }

    private static double round(double edges) {
        return (int) (edges + (OFFSET + 0.5)) - OFFSET;
    }

    private static double pick(int axis, double x, double y, double z) {
        double later = axis == 1 ? y : z;
        return axis == 0 ? x : later;
    }

    private static double dot(double ax, double ay, double az, double bx, double by, double bz) {
        return ax * bx + ay * by + az * bz;
    }
}
