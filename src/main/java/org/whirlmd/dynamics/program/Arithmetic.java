package org.whirlmd.dynamics.program;

import static org.whirlmd.dynamics.program.Op.A;
import static org.whirlmd.dynamics.program.Op.COLUMN;

import org.whirlmd.neighbor.Deformation;
import org.whirlmd.neighbor.Frame;

/**
 * The kernel bodies that run instructions on single numbers.
 *
 * @hidden
 */
public final class Arithmetic {
    /** A step number is passed as two ints: its last so many bits, and the rest. */
    public static final int STEP_BITS = 30;

    private Arithmetic() {}

    /** Runs the instructions of a {@link Stage.Kind#GLOBAL} stage. */
    public static void run(int from, int to, int[] code, double[] frame, long step) {
        frame[Frame.STEP] = (double) step;
        for (int at = from; at < to; at += Op.WIDTH) {
            double a = frame[code[at + A]], b = frame[code[at + Op.B]], c = frame[code[at + Op.C]];
            frame[code[at + Op.TARGET]] = execute(code[at], a, b, c, at, code, frame, step);
        }
    }

    /** The result of the instruction at a place in the code, given its opcode and operands. */
    public static double execute(int op, double a, double b, double c, int at, int[] code, double[] frame, long step) {
        double result = a * b + c;
        if (op != Op.FMA) {
            result = apply(op, a, b, c);
            if ((op & Op.FETCH) != 0) {
                result = frame[code[at + COLUMN] + (int) a];
            }
            if (violated(op, a) != 0) {
                Frame.record(code[at + COLUMN], -1, step, frame);
            }
            if ((op & Op.FIT) != 0) {
                Deformation.follow(frame);
            }
        }
        return result;
    }

    /** Adds up {@code count} values that lie {@code pitch} apart; or, if {@code greatest} is 1, finds the greatest. */
    public static double fold(double[] values, int first, int count, int pitch, int greatest) {
        double total = neutral(greatest);
        for (int index = 0; index < count; index++) {
            total = combine(total, values[first + index * pitch], greatest);
        }
        return total;
    }

    public static double combine(double first, double second, int greatest) {
        double larger = first < second ? second : first;
        return greatest == 0 ? first + second : larger;
    }

    /** What a sum, or a maximum, over no atoms is. */
    public static double neutral(int greatest) {
        return greatest == 0 ? 0 : -Double.MAX_VALUE;
    }

    public static double apply(int op, double a, double b, double c) {
        double result = a * b + c;
        if ((op & Op.DIVIDE) != 0) {
            result = a / b;
        }
        if ((op & Op.LESS) != 0) {
            result = a < b ? 1 : 0;
        }
        if ((op & Op.CHOOSE) != 0) {
            result = a == 0 ? c : b;
        }
        if ((op & Op.FLOOR) != 0) {
            int whole = (int) a;
            result = whole - (a < whole ? 1 : 0);
        }
        if ((op & Op.SQRT) != 0) {
            result = Math.sqrt(a);
        }
        if ((op & Op.EXP) != 0) {
            result = exp(a);
        }
        return result;
    }

    /** 1 if the instruction is a requirement that is not met. */
    static int violated(int op, double condition) {
        return (op & Op.REQUIRE) * (condition == 0 ? 1 : 0);
    }

    /**
     * The PTX back end has exp in single precision only. This doubles the argument of a short series for exp - 1 ten
     * times, and is right to a few units in the last place up to |x| = 20, and to 1e-13 up to 100.
     */
    public static double exp(double x) {
        double y = (x < 0 ? -x : x) / 1024;
        double e = 1 / 120.0 + y * (1 / 720.0 + y * (1 / 5040.0 + y * (1 / 40320.0 + y * (1 / 362880.0))));
        e = y + y * y * (1 / 2.0 + y * (1 / 6.0 + y * (1 / 24.0 + y * e)));
        for (int doubling = 0; doubling < 10; doubling++) {
            e *= 2 + e;
        }
        return x < 0 ? 1 / (1 + e) : 1 + e;
    }
}
