package org.whirlmd.script.formula;

import java.util.function.IntToDoubleFunction;
import org.whirlmd.model.WhirlException;

/** A formula whose names have been looked up: one number, or one for each atom or element of a vector. */
public sealed interface Term {
    /** The length of a term that fits any other. */
    int ANY_LENGTH = -1;

    double at(int index);

    default int length() {
        return ANY_LENGTH;
    }

    /** Whether it draws random numbers, so that one thread must ask for its values in order. */
    default boolean isSequential() {
        return false;
    }

    static Term of(double value) {
        return new Value(value);
    }

    static Term of(boolean truth) {
        return of(Operator.truth(truth));
    }

    static Term of(double[] values) {
        return of(values.length, index -> values[index]);
    }

    /** Any thread may call the function. */
    static Term of(int length, IntToDoubleFunction values) {
        return new Series(length, false, values);
    }

    /** A function of the parts' values at each index. It is worked out at once if they are single numbers. */
    static Term combining(IntToDoubleFunction values, Term... parts) {
        int length = ANY_LENGTH;
        boolean varies = false, sequential = false;
        for (Term part : parts) {
            if (part.length() != ANY_LENGTH && length != ANY_LENGTH && part.length() != length) {
                throw new WhirlException(
                        "A formula combines vectors of " + length + " and " + part.length() + " values");
            }
            length = Math.max(length, part.length());
            varies |= part instanceof Series;
            sequential |= part.isSequential();
        }
        return varies ? new Series(length, sequential, values) : of(values.applyAsDouble(0));
    }

    /** The values of a vector. */
    default double[] toArray() {
        if (length() == ANY_LENGTH) {
            throw new WhirlException("A formula gives a single number where a vector is needed");
        }
        double[] values = new double[length()];
        for (int index = 0; index < values.length; index++) {
            values[index] = at(index);
        }
        return values;
    }

    /** The same number everywhere. */
    record Value(double value) implements Term {
        @Override
        public double at(int index) {
            return value;
        }
    }

    /** Values that are worked out when asked for. */
    record Series(int length, boolean isSequential, IntToDoubleFunction values) implements Term {
        @Override
        public double at(int index) {
            return values.applyAsDouble(index);
        }
    }
}
