package org.whirlmd.dynamics.program;

import java.util.List;

/**
 * A formula for a number: a single one, or one for each atom. It is evaluated where a statement uses it, from the values
 * that cells and atoms have there; {@link Code#let} keeps a value for later. True is 1 and false 0. Terms that are
 * constant cost nothing, so general formulas may be written for special cases.
 */
public sealed class Scalar permits Cell {
    public static final Scalar ZERO = of(0), ONE = of(1);

    /** Pseudo-opcodes of leaves. {@link #index} is the number of the register or local. */
    static final int CONSTANT = -1, REGISTER = -2, LOCAL = -3;

    final int op;
    final int index;
    final double value;
    final List<Scalar> operands;
    final boolean perAtom;

    Scalar(int op, int index, double value, List<Scalar> operands, boolean perAtom) {
        this.op = op;
        this.index = index;
        this.value = value;
        this.operands = operands;
        this.perAtom = perAtom;
    }

    public static Scalar of(double value) {
        return new Scalar(CONSTANT, 0, value, List.of(), false);
    }

    public Scalar plus(Scalar other) {
        if (is(0) || other.is(0)) {
            return is(0) ? other : this;
        }
        if (isProduct() || other.isProduct()) {
            Scalar product = isProduct() ? this : other, addend = isProduct() ? other : this;
            // Folding a product of single numbers into an atom's formula would gain nothing.
            if (product.perAtom || !addend.perAtom) {
                return operation(Op.FMA, product.operands.get(0), product.operands.get(1), addend);
            }
        }
        return operation(Op.FMA, this, ONE, other);
    }

    public Scalar plus(double other) {
        return plus(of(other));
    }

    public Scalar minus(Scalar other) {
        return other.negate().plus(this);
    }

    public Scalar minus(double other) {
        return plus(-other);
    }

    public Scalar times(Scalar other) {
        if (is(0) || other.is(0)) {
            return ZERO;
        }
        if (is(1) || other.is(1)) {
            return is(1) ? other : this;
        }
        if (isProduct() && other.op == CONSTANT && operands.get(1).op == CONSTANT) {
            return operands.get(0).times(operands.get(1).value * other.value);
        }
        return operation(Op.FMA, this, other, ZERO);
    }

    public Scalar times(double other) {
        return times(of(other));
    }

    public Scalar over(Scalar other) {
        return is(0) || other.is(1) ? this : operation(Op.DIVIDE, this, other, ZERO);
    }

    public Scalar over(double other) {
        return times(1 / other);
    }

    public Scalar negate() {
        return times(-1);
    }

    public Scalar squared() {
        return times(this);
    }

    /** For an exponent of at least 1. */
    public Scalar power(int exponent) {
        return exponent <= 1 ? this : power(exponent / 2).squared().times(exponent % 2 == 0 ? ONE : this);
    }

    /** One over this, unless it is zero. */
    public Scalar reciprocalOrZero() {
        return choose(ONE.over(this), ZERO);
    }

    public Scalar sqrt() {
        return operation(Op.SQRT, this, ZERO, ZERO);
    }

    public Scalar exp() {
        return operation(Op.EXP, this, ZERO, ZERO);
    }

    /** For values below 2^31 in size. */
    public Scalar floor() {
        return operation(Op.FLOOR, this, ZERO, ZERO);
    }

    /** Whether this is less than the other. */
    public Scalar below(Scalar other) {
        return operation(Op.LESS, this, other, ZERO);
    }

    public Scalar not() {
        return ONE.minus(this);
    }

    /** The first unless this is zero, else the second. Both are evaluated, but a NaN in the other does no harm. */
    public Scalar choose(Scalar ifTrue, Scalar ifFalse) {
        return op == CONSTANT ? value == 0 ? ifFalse : ifTrue : operation(Op.CHOOSE, this, ifTrue, ifFalse);
    }

    public Scalar min(Scalar other) {
        return below(other).choose(this, other);
    }

    public Scalar max(Scalar other) {
        return below(other).choose(other, this);
    }

    public Scalar abs() {
        return max(negate());
    }

    /** Whether this is known to be the given constant. */
    public boolean is(double constant) {
        return op == CONSTANT && value == constant;
    }

    private boolean isProduct() {
        return op == Op.FMA && operands.get(2).is(0);
    }

    private static Scalar operation(int op, Scalar a, Scalar b, Scalar c) {
        return a.op == CONSTANT && b.op == CONSTANT && c.op == CONSTANT
                ? of(Arithmetic.apply(op, a.value, b.value, c.value))
                : new Scalar(op, 0, 0, List.of(a, b, c), a.perAtom || b.perAtom || c.perAtom);
    }
}
