package org.whirlmd.force;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.math3.analysis.differentiation.DerivativeStructure;
import org.apache.commons.math3.special.Erf;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/** The operators and functions of an {@link Expression}. A function is spelled in lower case. */
enum Operation {
    PLUS(2),
    MINUS(2),
    TIMES(2),
    OVER(2),
    NEGATE(1),
    SQRT(1),
    EXP(1),
    LOG(1),
    SIN(1),
    COS(1),
    SEC(1),
    CSC(1),
    TAN(1),
    COT(1),
    ASIN(1),
    ACOS(1),
    ATAN(1),
    ATAN2(2),
    SINH(1),
    COSH(1),
    TANH(1),
    ERF(1),
    ERFC(1),
    STEP(1),
    DELTA(1),
    SQUARE(1),
    CUBE(1),
    RECIP(1),
    MIN(2),
    MAX(2),
    ABS(1),
    FLOOR(1),
    CEIL(1),
    SELECT(3),
    POW(2),
    ZBL(3);

    static final Set<Operation> FUNCTIONS = Collections.unmodifiableSet(EnumSet.range(SQRT, ZBL));

    final int arity;

    Operation(int arity) {
        this.arity = arity;
    }

    String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Constants give a constant, even where the function's own slope is infinite, as in sqrt(max(0, x)) below zero. */
    DerivativeStructure apply(List<DerivativeStructure> operands, Units units) {
        DerivativeStructure x = operands.getFirst(), y = operands.get(Math.min(1, arity - 1)), z = operands.getLast();
        DerivativeStructure result = switch (this) {
            case PLUS -> x.add(y);
            case MINUS -> x.subtract(y);
            case TIMES -> x.multiply(y);
            case OVER -> x.divide(y);
            case NEGATE -> x.negate();
            case SQRT -> x.sqrt();
            case EXP -> x.exp();
            case LOG -> x.log();
            case SIN -> x.sin();
            case COS -> x.cos();
            case SEC -> x.cos().reciprocal();
            case CSC -> x.sin().reciprocal();
            case TAN -> x.tan();
            case COT -> x.cos().divide(x.sin());
            case ASIN -> x.asin();
            case ACOS -> x.acos();
            case ATAN -> x.atan();
            case ATAN2 -> x.atan2(y);
            case SINH -> x.sinh();
            case COSH -> x.cosh();
            case TANH -> x.tanh();
            case ERF -> errorFunction(x, Erf.erf(x.getValue()), 1);
            case ERFC -> errorFunction(x, Erf.erfc(x.getValue()), -1);
            case STEP -> x.createConstant(x.getValue() >= 0 ? 1 : 0);
            case DELTA -> x.createConstant(x.getValue() == 0 ? 1 : 0);
            case SQUARE -> x.pow(2);
            case CUBE -> x.pow(3);
            case RECIP -> x.reciprocal();
            case MIN -> y.getValue() < x.getValue() ? y : x;
            case MAX -> y.getValue() > x.getValue() ? y : x;
            case ABS -> x.abs();
            case FLOOR -> x.floor();
            case CEIL -> x.ceil();
            case SELECT -> x.getValue() != 0 ? y : z;
            case POW -> power(x, y);
            case ZBL -> zbl(x, y, z, units);
        };
        return operands.stream().allMatch(Operation::isConstant) ? x.createConstant(result.getValue()) : result;
    }

    private static boolean isConstant(DerivativeStructure value) {
        return Arrays.stream(value.getAllDerivatives()).skip(1).allMatch(derivative -> derivative == 0);
    }

    private static DerivativeStructure power(DerivativeStructure base, DerivativeStructure exponent) {
        double value = exponent.getValue();
        return !isConstant(exponent)
                ? base.pow(exponent)
                : value == (int) value ? base.pow((int) value) : base.pow(value);
    }

    /** The derivatives are those of a Gaussian g, for which g(n + 1) = -2 x g(n) - 2 n g(n - 1). */
    private static DerivativeStructure errorFunction(DerivativeStructure argument, double value, double sign) {
        double x = argument.getValue();
        double[] derivatives = new double[argument.getOrder() + 1];
        derivatives[0] = value;
        for (int order = 1; order < derivatives.length; order++) {
            derivatives[order] = order == 1
                    ? sign * 2 / Math.sqrt(Math.PI) * StrictMath.exp(-x * x)
                    : -2 * x * derivatives[order - 1] - 2 * (order - 2) * derivatives[order - 2];
        }
        return argument.compose(derivatives);
    }

    private static DerivativeStructure zbl(
            DerivativeStructure first, DerivativeStructure second, DerivativeStructure distance, Units units) {
        if (!isConstant(first) || !isConstant(second)) {
            throw new WhirlException("The atomic numbers in zbl() must not depend on the distance");
        }
        return Zbl.unswitched(first.getValue(), second.getValue(), units).energy(distance);
    }
}
