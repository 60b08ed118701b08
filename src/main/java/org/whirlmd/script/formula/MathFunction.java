package org.whirlmd.script.formula;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.whirlmd.model.WhirlException;

/** The functions of formulas, under their lower-case names, and the two unary operators. */
public enum MathFunction {
    NEGATE(1),
    NOT(1),
    SQRT(1),
    EXP(1),
    LN(1),
    LOG(1),
    ABS(1),
    SIGN(1),
    SIN(1),
    COS(1),
    TAN(1),
    ASIN(1),
    ACOS(1),
    ATAN(1),
    CEIL(1),
    FLOOR(1),
    ROUND(1),
    ATAN2(2),
    TERNARY(3),
    RANDOM(3),
    NORMAL(3),
    RAMP(2),
    STAGGER(2),
    LOGFREQ(3),
    STRIDE(3),
    VDISPLACE(2),
    SWIGGLE(3),
    CWIGGLE(3);

    final int arity;

    MathFunction(int arity) {
        this.arity = arity;
    }

    static MathFunction named(String name) {
        return Arrays.stream(values())
                .filter(function -> function != NEGATE
                        && function != NOT
                        && function.scriptName().equals(name))
                .findFirst()
                .orElseThrow(() -> new WhirlException("Unknown or unsupported function '" + name + "'"));
    }

    String describe(double[] arguments) {
        return Arrays.stream(arguments)
                .mapToObj(Double::toString)
                .collect(Collectors.joining(", ", scriptName() + "(", ")"));
    }

    private String scriptName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns NaN for arguments outside the function's domain. */
    double apply(double[] arguments, Scope scope) {
        double x = arguments[0];
        double y = arity > 1 ? arguments[1] : 0;
        double z = arity > 2 ? arguments[2] : 0;
        return switch (this) {
            case NEGATE -> -x;
            case NOT -> Operator.truth(x == 0);
            case SQRT -> Math.sqrt(x);
            case EXP -> Math.exp(x);
            case LN -> Math.log(x);
            case LOG -> Math.log10(x);
            case ABS -> Math.abs(x);
            case SIGN -> x >= 0 ? 1 : -1;
            case SIN -> Math.sin(x);
            case COS -> Math.cos(x);
            case TAN -> Math.tan(x);
            case ASIN -> Math.asin(x);
            case ACOS -> Math.acos(x);
            case ATAN -> Math.atan(x);
            case CEIL -> Math.ceil(x);
            case FLOOR -> Math.floor(x);
            case ROUND -> x - Math.floor(x) >= 0.5 ? Math.ceil(x) : Math.floor(x);
            case ATAN2 -> Math.atan2(x, y);
            case TERNARY -> x != 0 ? y : z;
            case RANDOM -> x + scope.random((long) z).uniform() * (y - x);
            case NORMAL -> y < 0 ? Double.NaN : x + y * scope.random((long) z).gaussian();
            case RAMP -> x + scope.runFraction() * (y - x);
            case STAGGER -> stagger(scope.keyword("step"), Math.floor(x), Math.floor(y));
            case LOGFREQ -> logfreq(scope.keyword("step"), Math.floor(x), Math.floor(y), Math.floor(z));
            case STRIDE -> stride(scope.keyword("step"), Math.floor(x), Math.floor(y), Math.floor(z));
            case VDISPLACE -> x + y * runTime(scope);
            case SWIGGLE -> x + y * Math.sin(2 * Math.PI / z * runTime(scope));
            case CWIGGLE -> x + y * (1 - Math.cos(2 * Math.PI / z * runTime(scope)));
        };
    }

    private static double runTime(Scope scope) {
        return scope.keyword("elapsed") * scope.keyword("dt");
    }

    /** The next of offset, period, period + offset, 2 period, ... */
    private static double stagger(double step, double period, double offset) {
        double phase = step % period;
        return offset <= 0 || period <= offset ? Double.NaN : step - phase + (phase < offset ? offset : period);
    }

    /** The next of first times (1, 2, ... count), then the same times factor, and so on. */
    private static double logfreq(double step, double first, double count, double factor) {
        if (first <= 0 || count <= 0 || count >= factor) {
            return Double.NaN;
        }
        double unit = first;
        while (step >= unit * factor) {
            unit *= factor;
        }
        double multiple = Math.floor(step / unit) + 1;
        return unit * (multiple <= count ? multiple : factor);
    }

    /** The next of first, first + interval, ... up to last; after that a step that never comes. */
    private static double stride(double step, double first, double last, double interval) {
        if (first < 0 || last < first || interval <= 0) {
            return Double.NaN;
        }
        double next = step < first ? first : step - (step - first) % interval + interval;
        return next <= last ? next : 0x1p63;
    }
}
