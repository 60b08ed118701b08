package org.whirlmd.dynamics.program;

import static org.whirlmd.neighbor.Columns.GROUPS;

import java.util.Arrays;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.SortedAtoms;

/**
 * One host thread's passes over a few hundred atoms, which stay in its cache. A device thread takes one atom through a
 * whole formula; this takes all its atoms through one instruction, which spares the decoding and lets loops use SIMD.
 */
public final class TileMixed {
    public static final int SIZE = 256;

    /** The partial sums of the stage under way. */
    public final double[] sums = new double[2 * Stage.MOST_SUMS];

    private final int[] code;
    private final double[] frame, store;
    private final SortedAtoms atoms;
    private final float[] forces;
    private final TileFrictionMixed friction;
    private final double[][] locals;
    /** For each of an instruction's operands, room to repeat a single number. */
    private final double[][] repeated = new double[3][SIZE];
    /** The atoms that the formula still acts on. The others are computed too, but nothing of theirs is stored. */
    private final boolean[] live = new boolean[SIZE];

    /** Whether that is known to be all of them, which allows loops without branches. */
    private boolean allLive;

    private int first, count;

    public TileMixed(Program program, double[] frame, SortedAtoms atoms, float[] forces) {
        code = program.code;
        store = program.store();
        this.frame = frame;
        this.atoms = atoms;
        this.forces = forces;
        friction = new TileFrictionMixed(code, frame, atoms, forces);
        locals = new double[program.locals()][SIZE];
    }

    /** Runs a stage's passes over those of so many slots from {@code from} up to {@code end}. */
    public void run(Stage stage, long step, int from, int end, int slots) {
        for (int at = stage.from(), next; at < stage.to(); at = next) {
            next = at + code[at + Op.LENGTH];
            if (code[at] == Op.FRICTION) {
                friction.run(at, step, from, end - from);
                continue;
            }
            if ((code[at] & Op.FORMULA) == 0) {
                PassesMixed.run(
                        from,
                        end,
                        at,
                        next,
                        step,
                        code,
                        frame,
                        atoms.motion(),
                        atoms.tags(),
                        forces,
                        store,
                        sums,
                        0,
                        1,
                        atoms.stride,
                        Op.ALL);
                continue;
            }
            first = from;
            count = end - from;
            boolean any = code[at + Op.BODY] == Op.ROW
                    ? admitRows(code[at + Op.BODY + Op.COLUMN], slots)
                    : admit(code[at + Op.GROUPS]);
            for (int instruction = at + Op.BODY; instruction < next && any; instruction += Op.WIDTH) {
                any = execute(instruction, code[at + Op.FIRST_SUM], step);
            }
        }
    }

    private boolean admit(int groups) {
        int[] tags = atoms.tags();
        int own = GROUPS * atoms.stride + first, shared = groups, members = 0;
        for (int atom = 0; atom < count; atom++) {
            shared &= tags[own + atom];
        }
        if (shared != 0) {
            return admitAll();
        }
        allLive = false;
        for (int atom = 0; atom < count; atom++) {
            boolean member = (tags[own + atom] & groups) != 0;
            live[atom] = member;
            members += member ? 1 : 0;
        }
        return members > 0;
    }

    /** Full tiles of rows are dealt out evenly over the slots, and so over the threads. Takes the one that falls here. */
    private boolean admitRows(int rows, long slots) {
        long firstRow = SIZE * Math.ceilDiv((long) first * rows, SIZE * slots);
        boolean any = firstRow * slots < (long) (first + count) * rows;
        first = (int) firstRow;
        count = any ? Math.min(SIZE, rows - first) : 0;
        return admitAll();
    }

    private boolean admitAll() {
        Arrays.fill(live, 0, count, true);
        allLive = true;
        return count > 0;
    }

    /** Returns whether any atom is still live. */
    private boolean execute(int at, int firstSum, long step) {
        int op = code[at], column = code[at + Op.COLUMN], own = column * atoms.stride + first;
        double[] result = locals[~code[at + Op.TARGET]];
        switch (op) {
            case Op.READ_MOTION -> System.arraycopy(atoms.motion(), own, result, 0, count);
            case Op.READ_FORCE -> readForce(own, result);
            case Op.READ_MASS, Op.READ_MEMBER -> readTags(op, column, result);
            case Op.WRITE_MOTION -> writeMotion(operand(at, Op.A), own);
            case Op.WRITE_FORCE -> writeForce(operand(at, Op.A), own);
            case Op.ADD, Op.MAXIMIZE -> reduce(operand(at, Op.A), firstSum + column, op & Op.MAXIMIZE);
            case Op.REQUIRE -> require(operand(at, Op.A), column, step);
            case Op.GUARD -> {
                return guard(operand(at, Op.A));
            }
            case Op.ROW -> numberRows(result);
            case Op.FOLD, Op.STORE, Op.NOISE ->
                onTables(op, operand(at, Op.A), operand(at, Op.B), column, step, result);
            case Op.FMA -> multiplyAdd(at, result);
            case Op.FLOOR -> floor(operand(at, Op.A), result);
            case Op.DIVIDE -> divide(operand(at, Op.A), operand(at, Op.B), result);
            default -> apply(op, operand(at, Op.A), operand(at, Op.B), operand(at, Op.C), result);
        }
        return true;
    }

    private double[] operand(int at, int which) {
        int operand = code[at + which];
        if (operand < 0) {
            return locals[~operand];
        }
        Arrays.fill(repeated[which - Op.A], 0, count, frame[operand]);
        return repeated[which - Op.A];
    }

    /** Most instructions are of this kind, and most of those have single numbers among their operands. */
    private void multiplyAdd(int at, double[] result) {
        int single = code[at + Op.A] < 0 ? Op.B : Op.A, factor = code[at + single], addend = code[at + Op.C];
        double[] a = operand(at, Op.A + Op.B - single);
        if (factor < 0) {
            multiplyAdd(a, locals[~factor], operand(at, Op.C), result);
        } else if (addend < 0) {
            multiplyAdd(a, frame[factor], locals[~addend], result);
        } else {
            multiplyAdd(a, frame[factor], frame[addend], result);
        }
    }

    private void multiplyAdd(double[] a, double[] b, double[] c, double[] result) {
        for (int atom = 0; atom < count; atom++) {
            result[atom] = a[atom] * b[atom] + c[atom];
        }
    }

    private void multiplyAdd(double[] a, double b, double[] c, double[] result) {
        for (int atom = 0; atom < count; atom++) {
            result[atom] = a[atom] * b + c[atom];
        }
    }

    private void multiplyAdd(double[] a, double b, double c, double[] result) {
        for (int atom = 0; atom < count; atom++) {
            result[atom] = a[atom] * b + c;
        }
    }

    private void floor(double[] a, double[] result) {
        for (int atom = 0; atom < count; atom++) {
            result[atom] = Math.floor(a[atom]);
        }
    }

    private void divide(double[] a, double[] b, double[] result) {
        for (int atom = 0; atom < count; atom++) {
            result[atom] = a[atom] / b[atom];
        }
    }

    private void apply(int op, double[] a, double[] b, double[] c, double[] result) {
        for (int atom = 0; atom < count; atom++) {
            result[atom] = Arithmetic.apply(op, a[atom], b[atom], c[atom]);
        }
    }

    private void numberRows(double[] result) {
        for (int row = 0; row < count; row++) {
            result[row] = first + row;
        }
    }

    private void onTables(int op, double[] a, double[] b, int column, long step, double[] result) {
        for (int atom = 0; atom < count; atom++) {
            if (live[atom]) {
                result[atom] = PassesMixed.onTables(op, a[atom], b[atom], column, step, store);
            }
        }
    }

    private void readForce(int own, double[] result) {
        for (int atom = 0; atom < count; atom++) {
            result[atom] = forces[own + atom];
        }
    }

    private void readTags(int op, int groups, double[] result) {
        int[] tags = atoms.tags();
        for (int slot = first; slot < first + count; slot++) {
            result[slot - first] = op == Op.READ_MASS
                    ? frame[Frame.BY_TYPE + 2 * tags[Columns.TYPE * atoms.stride + slot] + Frame.MASS]
                    : PassesMixed.member(slot, groups, tags, atoms.stride);
        }
    }

    private void writeMotion(double[] values, int own) {
        double[] motion = atoms.motion();
        if (allLive) {
            System.arraycopy(values, 0, motion, own, count);
            return;
        }
        for (int atom = 0; atom < count; atom++) {
            if (live[atom]) {
                motion[own + atom] = values[atom];
            }
        }
    }

    private void writeForce(double[] values, int own) {
        for (int atom = 0; atom < count; atom++) {
            if (live[atom]) {
                forces[own + atom] = (float) values[atom];
            }
        }
    }

    private void reduce(double[] values, int sum, int greatest) {
        double total = sums[sum];
        for (int atom = 0; atom < count; atom++) {
            if (live[atom]) {
                total = Arithmetic.combine(total, values[atom], greatest);
            }
        }
        sums[sum] = total;
    }

    private void require(double[] conditions, int message, long step) {
        for (int atom = 0; atom < count; atom++) {
            if (live[atom] && conditions[atom] == 0) {
                Frame.record(message, atoms.tags()[Columns.ORIGIN * atoms.stride + first + atom], step, frame);
            }
        }
    }

    private boolean guard(double[] conditions) {
        long bits = 0;
        for (int atom = 0; atom < count; atom++) {
            bits |= Double.doubleToRawLongBits(conditions[atom]);
        }
        // Most guards are for rare events, and this finds in SIMD that all conditions are zero, of either sign.
        if (bits << 1 == 0) {
            return false;
        }
        allLive = false;
        boolean any = false;
        for (int atom = 0; atom < count; atom++) {
            live[atom] &= conditions[atom] != 0;
            any |= live[atom];
        }
        return any;
    }
}
