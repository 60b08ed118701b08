package org.whirlmd.dynamics.program;

import static org.whirlmd.dynamics.program.Op.BODY;
import static org.whirlmd.neighbor.Columns.GROUPS;
import static org.whirlmd.neighbor.Columns.TYPE;
import static org.whirlmd.neighbor.Columns.VELOCITY;
import static org.whirlmd.neighbor.Frame.BY_TYPE;
import static org.whirlmd.neighbor.Frame.HALF_KICK;
import static org.whirlmd.neighbor.Frame.MASS;

import org.whirlmd.neighbor.Accounts;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;

/**
 * The kernel bodies that run the passes of an {@link Stage.Kind#ATOMS} stage over the slots from {@code first} up to
 * {@code end}. A thread keeps its partial sums, and then its locals, at {@code work[lane]}, {@code work[lane + pitch]}
 * and so on.
 */
public final class PassesMixed {
    private PassesMixed() {}

    /**
     * Runs the passes in the code from one place to another.
     *
     * @param opcodes the passes that can occur; a constant on a device, which then compiles no others
     */
    public static void run(
            int first,
            int end,
            int from,
            int to,
            long step,
            int[] code,
            double[] frame,
            double[] motion,
            int[] tags,
            float[] forces,
            double[] store,
            double[] work,
            int lane,
            int pitch,
            int stride,
            int opcodes) {
        for (int at = from; at < to; at += code[at + Op.LENGTH]) {
            int op = code[at], groups = code[at + Op.GROUPS], sums = lane + pitch * code[at + Op.FIRST_SUM];
            if ((op & (opcodes & Op.VERLET)) != 0) {
                verlet(first, end, groups, at + BODY, code, frame, motion, tags, forces, stride);
            }
            if ((op & (opcodes & Op.LINEAR)) != 0) {
                linear(first, end, groups, at + BODY, code, frame, motion, tags, stride);
            }
            if ((op & (opcodes & Op.FRICTION)) != 0) {
                friction(first, end, groups, at + BODY, step, code, frame, motion, tags, forces, stride);
            }
            if ((op & (opcodes & Op.KINETIC)) != 0) {
                kinetic(first, end, groups, at + BODY, code, frame, motion, tags, work, sums, pitch, stride);
            }
            if ((op & (opcodes & Op.SHARES)) != 0) {
                shares(first, end, groups, at + BODY, code, tags, forces, work, sums, pitch, stride);
            }
            int locals = lane + pitch * Stage.MOST_SUMS;
            if ((op & (opcodes & Op.CLUSTERS)) != 0) {
                HoldsMixed.run(
                        first, end, at + BODY, step, code, frame, motion, tags, forces, work, sums, locals, pitch,
                        stride);
            }
            if ((op & (opcodes & Op.FORMULA)) != 0) {
                for (int slot = first; slot < end; slot++) {
                    // In a brick, a row's number may be that of a ghost's slot, or of none.
                    int isRow = (opcodes & Op.TABLES) == 0 ? 0 : isRowPass(at, code);
                    int length = (isRow | member(slot * (1 - isRow), groups, tags, stride)) * code[at + Op.LENGTH];
                    formula(
                            slot,
                            at + BODY,
                            at + length,
                            step,
                            code,
                            frame,
                            motion,
                            tags,
                            forces,
                            store,
                            work,
                            sums,
                            locals,
                            pitch,
                            stride,
                            opcodes);
                }
            }
        }
    }

    /** v += kicks f dt / 2m, then x += time v. */
    private static void verlet(
            int first,
            int end,
            int groups,
            int at,
            int[] code,
            double[] frame,
            double[] motion,
            int[] tags,
            float[] forces,
            int stride) {
        double kicks = frame[code[at]], time = frame[code[at + 1]];
        for (int slot = first; slot < end; slot++) {
            if ((tags[GROUPS * stride + slot] & groups) != 0) {
                double kick = kicks * frame[BY_TYPE + 2 * tags[TYPE * stride + slot] + HALF_KICK];
                int velocity = VELOCITY * stride + slot;
                double vx = motion[velocity] + kick * forces[slot];
                double vy = motion[velocity + stride] + kick * forces[stride + slot];
                double vz = motion[velocity + 2 * stride] + kick * forces[2 * stride + slot];
                if (time != 0) {
                    double x = motion[slot] + time * vx;
                    double y = motion[stride + slot] + time * vy;
                    double z = motion[2 * stride + slot] + time * vz;
                    motion[slot] = x;
                    motion[stride + slot] = y;
                    motion[2 * stride + slot] = z;
                }
                motion[velocity] = vx;
                motion[velocity + stride] = vy;
                motion[velocity + 2 * stride] = vz;
            }
        }
    }

    /** Multiplies three columns by an upper-triangular matrix, and adds a vector. */
    private static void linear(
            int first,
            int end,
            int groups,
            int at,
            int[] code,
            double[] frame,
            double[] motion,
            int[] tags,
            int stride) {
        double xx = frame[code[at]], yy = frame[code[at + 1]], zz = frame[code[at + 2]];
        double xy = frame[code[at + 3]], xz = frame[code[at + 4]], yz = frame[code[at + 5]];
        double shiftX = frame[code[at + 6]], shiftY = frame[code[at + 7]], shiftZ = frame[code[at + 8]];
        int column = code[at + 9] * stride;
        for (int slot = first; slot < end; slot++) {
            if ((tags[GROUPS * stride + slot] & groups) != 0) {
                int own = column + slot;
                double x = motion[own], y = motion[own + stride], z = motion[own + 2 * stride];
                motion[own] = xx * x + (xy * y + (xz * z + shiftX));
                motion[own + stride] = yy * y + (yz * z + shiftY);
                motion[own + 2 * stride] = zz * z + shiftZ;
            }
        }
    }

    /** f += m' drag (bias - v) + sqrt(m') noise u, where u is from {@link Noise} and m' is the mass times a weight. */
    private static void friction(
            int first,
            int end,
            int groups,
            int at,
            long step,
            int[] code,
            double[] frame,
            double[] motion,
            int[] tags,
            float[] forces,
            int stride) {
        long key = Noise.key(code[at + 9], step);
        int ids = code[at + 10] * stride, weights = code[at + 11] * stride;
        for (int slot = first; slot < end; slot++) {
            if ((tags[GROUPS * stride + slot] & groups) != 0) {
                double mass = frame[BY_TYPE + 2 * tags[TYPE * stride + slot] + MASS];
                if (weights > 0) {
                    mass *= motion[weights + slot];
                }
                double root = Math.sqrt(mass);
                long bits = Noise.draw(key, (int) motion[ids + slot]);
                for (int axis = 0; axis < 3; axis++) {
                    double lag = frame[code[at + 6 + axis]] - motion[(VELOCITY + axis) * stride + slot];
                    forces[axis * stride + slot] += (float) (mass * frame[code[at + axis]] * lag
                            + root * frame[code[at + 3 + axis]] * Noise.uniform(bits, axis));
                }
            }
        }
    }

    /** Sums m u u, where u is the velocity less a bias: the diagonal, or all six components. */
    private static void kinetic(
            int first,
            int end,
            int groups,
            int at,
            int[] code,
            double[] frame,
            double[] motion,
            int[] tags,
            double[] work,
            int sums,
            int pitch,
            int stride) {
        double biasX = frame[code[at]], biasY = frame[code[at + 1]], biasZ = frame[code[at + 2]];
        double xx = 0, yy = 0, zz = 0, xy = 0, xz = 0, yz = 0;
        for (int slot = first; slot < end; slot++) {
            if ((tags[GROUPS * stride + slot] & groups) != 0) {
                double mass = frame[BY_TYPE + 2 * tags[TYPE * stride + slot] + MASS];
                double x = motion[VELOCITY * stride + slot] - biasX;
                double y = motion[(VELOCITY + 1) * stride + slot] - biasY;
                double z = motion[(VELOCITY + 2) * stride + slot] - biasZ;
                xx += mass * x * x;
                yy += mass * y * y;
                zz += mass * z * z;
                xy += mass * x * y;
                xz += mass * x * z;
                yz += mass * y * z;
            }
        }
        work[sums] += xx;
        work[sums + pitch] += yy;
        work[sums + 2 * pitch] += zz;
        if (code[at + 3] > 3) {
            work[sums + 3 * pitch] += xy;
            work[sums + 4 * pitch] += xz;
            work[sums + 5 * pitch] += yz;
        }
    }

    /** Sums a range of force columns, each with the like columns of some other accounts. */
    private static void shares(
            int first,
            int end,
            int groups,
            int at,
            int[] code,
            int[] tags,
            float[] forces,
            double[] work,
            int sums,
            int pitch,
            int stride) {
        for (int index = 0; index < code[at + 1]; index++) {
            for (int account = 0; account < code[at + 2] + 1; account++) {
                double sum = 0;
                int column = (code[at] + index + Accounts.offset(account)) * stride;
                for (int slot = first; slot < end; slot++) {
                    if ((tags[GROUPS * stride + slot] & groups) != 0) {
                        sum += forces[column + slot];
                    }
                }
                work[sums + index * pitch] += sum;
            }
        }
    }

    private static void formula(
            int slot,
            int from,
            int to,
            long step,
            int[] code,
            double[] frame,
            double[] motion,
            int[] tags,
            float[] forces,
            double[] store,
            double[] work,
            int sums,
            int locals,
            int pitch,
            int stride,
            int opcodes) {
        for (int at = from; at < to; at += Op.WIDTH) {
            int op = code[at], column = code[at + Op.COLUMN], own = column * stride + slot;
            double a = operand(code[at + Op.A], frame, work, locals, pitch);
            double b = operand(code[at + Op.B], frame, work, locals, pitch);
            double c = operand(code[at + Op.C], frame, work, locals, pitch);
            double result = Arithmetic.apply(op, a, b, c);
            if ((op & Op.READ_MOTION) != 0) {
                result = motion[own];
            }
            if ((op & Op.READ_FORCE) != 0) {
                result = forces[own];
            }
            if ((op & Op.READ_MASS) != 0) {
                result = frame[BY_TYPE + 2 * tags[TYPE * stride + slot] + MASS];
            }
            if ((op & Op.READ_MEMBER) != 0) {
                result = member(slot, column, tags, stride);
            }
            int skips = ((op & Op.GUARD) == 0 ? 0 : 1) * (a == 0 ? 1 : 0);
            if ((opcodes & Op.TABLES) != 0) {
                if ((op & Op.ROW) != 0) {
                    result = slot;
                    skips = slot < column ? 0 : 1;
                }
                if ((op & (Op.FOLD | Op.STORE | Op.NOISE)) != 0) {
                    result = onTables(op, a, b, column, step, store);
                }
            }
            if ((op & Op.WRITE_MOTION) != 0) {
                motion[own] = a;
            }
            if ((op & Op.WRITE_FORCE) != 0) {
                forces[own] = (float) a;
            }
            if ((op & (Op.ADD | Op.MAXIMIZE)) != 0) {
                int sum = sums + column * pitch;
                work[sum] = Arithmetic.combine(work[sum], a, op & Op.MAXIMIZE);
            }
            if (Arithmetic.violated(op, a) != 0) {
                Frame.record(column, tags[Columns.ORIGIN * stride + Math.min(slot, stride - 1)], step, frame);
            }
            work[locals + pitch * (-1 - code[at + Op.TARGET])] = result;
            at += skips * (to - at);
        }
    }

    /** The result of {@link Op#FOLD}, {@link Op#STORE} or {@link Op#NOISE}. */
    static double onTables(int op, double a, double b, int column, long step, double[] store) {
        double result = Arithmetic.fold(store, column + (int) a, (op & Op.FOLD) == 0 ? 0 : (int) b, 1, 0);
        if ((op & Op.STORE) != 0) {
            store[column + (int) b] = a;
        }
        if ((op & Op.NOISE) != 0) {
            result = Noise.uniform(Noise.draw(Noise.key(column, step), (int) a), (int) b);
        }
        return result;
    }

    private static double operand(int operand, double[] frame, double[] work, int locals, int pitch) {
        return operand < 0 ? work[locals + pitch * (-1 - operand)] : frame[operand];
    }

    /** 1 if the pass at an index of the code runs over the rows of a table, else 0. */
    public static int isRowPass(int at, int[] code) {
        return ((code[at] & Op.FORMULA) == 0 ? 0 : 1) & (code[at + BODY] == Op.ROW ? 1 : 0);
    }

    /** How many rows that is; 0 for a pass over atoms. */
    public static int rows(int at, int[] code) {
        return isRowPass(at, code) * code[at + BODY + Op.COLUMN];
    }

    static int member(int slot, int groups, int[] tags, int stride) {
        return (tags[GROUPS * stride + slot] & groups) == 0 ? 0 : 1;
    }
}
