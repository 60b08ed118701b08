package org.whirlmd.script.formula;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.whirlmd.model.WhirlException;

/** The functions that apply to each value of a vector, and the two unary operators. A script spells them in lower case. */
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
    RANDOM(3),
    NORMAL(3),
    RAMP(2),
    VDISPLACE(2),
    SWIGGLE(3),
    CWIGGLE(3);

    final int arity;

    MathFunction(int arity) {
        this.arity = arity;
    }

    boolean isRandom() {
        return this == RANDOM || this == NORMAL;
    }

    Formula.Dependence dependence() {
        return switch (this) {
            case RANDOM, NORMAL -> Formula.Dependence.STATE;
            case RAMP, VDISPLACE, SWIGGLE, CWIGGLE -> Formula.Dependence.STEP;
            default -> Formula.Dependence.NONE;
        };
    }

    /** Ignores the arguments beyond its arity. */
    double apply(double x, double y, double z, Scope.Moment now, Scope scope) {
        double result = switch (this) {
            case NEGATE -> -x;
            case NOT -> Operator.truth(x == 0);
            case SQRT -> Math.sqrt(x);
            case EXP -> Math.exp(x);
            case LN -> x == 0 ? Double.NaN : Math.log(x);
            case LOG -> x == 0 ? Double.NaN : Math.log10(x);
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
            case RANDOM -> x + scope.random((long) z).uniform() * (y - x);
            case NORMAL -> y < 0 ? Double.NaN : x + y * scope.random((long) z).gaussian();
            case RAMP -> x + now.runFraction() * (y - x);
            case VDISPLACE -> x + y * now.runTime();
            case SWIGGLE -> x + y * Math.sin(2 * Math.PI / z * now.runTime());
            case CWIGGLE -> x + y * (1 - Math.cos(2 * Math.PI / z * now.runTime()));
        };
        if (Double.isNaN(result)) {
            throw undefined(this, Arrays.copyOf(new double[] {x, y, z}, arity));
        }
        return result;
    }

    static WhirlException undefined(Enum<?> function, double[] arguments) {
        String call = Arrays.stream(arguments)
                .mapToObj(Double::toString)
                .collect(Collectors.joining(", ", function.name().toLowerCase(Locale.ROOT) + "(", ")"));
        return new WhirlException("A formula calls " + call + ", which has no finite value");
    }
}
