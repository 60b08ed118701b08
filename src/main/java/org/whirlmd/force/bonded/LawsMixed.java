package org.whirlmd.force.bonded;

import org.whirlmd.force.ArithmeticMixed;

/** The formulas of the {@link Forms}. A term's code says which one applies, and where its values begin. */
final class LawsMixed {
    /** A squared length that stands in for zero, so that atoms on one spot or in one line feel no force and not NaN. */
    static final float TINY = (float) 1e-36;

    private LawsMixed() {}

    /** A bond's force over its length; positive if it pushes. */
    static float bondPush(int code, float r2, float[] values, int used, ArithmeticMixed math) {
        int at = code >> Forms.BITS;
        float push = 0;
        if (Forms.is(Forms.SPRING, code, used) != 0) {
            push = springPush(at, r2, values, math);
        }
        if (Forms.is(Forms.FENE, code, used) != 0) {
            push = fenePush(at, r2, values, math);
        }
        if (Forms.is(Forms.MORSE, code, used) != 0) {
            push = morsePush(at, r2, values, math);
        }
        if (Forms.is(Forms.LENGTH_TABLE, code, used) != 0) {
            float inverse = math.reciprocalRoot(r2);
            push = -lookUp(at, r2 * inverse, LawTable.SLOPE, values) * inverse;
        }
        return push;
    }

    static float bondEnergy(int code, float r2, float[] values, int used, ArithmeticMixed math) {
        int at = code >> Forms.BITS;
        float energy = 0, r = r2 * math.reciprocalRoot(r2);
        if (Forms.is(Forms.SPRING, code, used) != 0) {
            energy = parabola(at, r, values);
        }
        if (Forms.is(Forms.FENE, code, used) != 0) {
            float s2 = values[at + 3] / r2, core = Math.max(2 * s2 * s2 * s2 - 1, 0);
            energy = values[at + 2] * core * core
                    - values[at] / (2 * values[at + 1]) * math.log(1 - r2 * values[at + 1]);
        }
        if (Forms.is(Forms.MORSE, code, used) != 0) {
            float rise = 1 - math.exp(values[at + 1] * (values[at + 2] - r));
            energy = values[at] * rise * rise;
        }
        if (Forms.is(Forms.LENGTH_TABLE, code, used) != 0) {
            energy = lookUp(at, r, LawTable.ENERGY, values);
        }
        return energy;
    }

    /** One of the faults of {@link BondedTerms} if a bond's law does not reach its length, else 0. */
    static int bondFault(int code, float r2, float[] values, int used, ArithmeticMixed math) {
        int at = code >> Forms.BITS, fault = 0;
        if (Forms.is(Forms.FENE, code, used) != 0) {
            fault = r2 * values[at + 1] >= 1 ? BondedTerms.BROKEN : 0;
        }
        if (Forms.is(Forms.LENGTH_TABLE, code, used) != 0) {
            float position = position(at, r2 * math.reciprocalRoot(r2), values);
            fault = position * (values[at + LawTable.PIECES] - position) < 0 ? BondedTerms.OFF_TABLE : 0;
        }
        return fault;
    }

    /** The force over the length, for the {@link #parabola} in the length. */
    static float springPush(int at, float r2, float[] values, ArithmeticMixed math) {
        return 2 * values[at] * (values[at + 1] * math.reciprocalRoot(r2) - 1);
    }

    private static float fenePush(int at, float r2, float[] values, ArithmeticMixed math) {
        // One division gives both reciprocals.
        float slack = 1 - r2 * values[at + 1], both = math.reciprocal(r2 * slack), inverse2 = both * slack;
        float s2 = values[at + 3] * inverse2, s6 = s2 * s2 * s2, core = s6 - 0.5f;
        return 24 * values[at + 2] * s6 * (core + Math.abs(core)) * inverse2 - values[at] * both * r2;
    }

    private static float morsePush(int at, float r2, float[] values, ArithmeticMixed math) {
        float inverse = math.reciprocalRoot(r2), decay = math.exp(values[at + 1] * (values[at + 2] - r2 * inverse));
        return 2 * values[at] * values[at + 1] * decay * (decay - 1) * inverse;
    }

    /** K (x - x0)^2, from two values. */
    static float parabola(int at, float x, float[] values) {
        return values[at] * (x - values[at + 1]) * (x - values[at + 1]);
    }

    /** The derivative of an angle's energy by the angle. */
    static float angleSlope(int code, float theta, float cos, float sin, float[] values, int used) {
        int at = code >> Forms.BITS;
        float slope = 0;
        if ((Forms.is(Forms.BEND, code, used) | Forms.is(Forms.BRACED_BEND, code, used)) != 0) {
            slope = 2 * values[at] * (theta - values[at + 1]);
        }
        if (Forms.is(Forms.COSINE, code, used) != 0) {
            slope = values[at + 4] * cos - sin * quadraticSlope(at, cos, values);
        }
        if (Forms.is(Forms.ANGLE_TABLE, code, used) != 0) {
            slope = lookUp(at, theta, LawTable.SLOPE, values);
        }
        return slope;
    }

    static float angleEnergy(int code, float theta, float cos, float sin, float[] values, int used) {
        int at = code >> Forms.BITS;
        float energy = 0;
        if ((Forms.is(Forms.BEND, code, used) | Forms.is(Forms.BRACED_BEND, code, used)) != 0) {
            energy = parabola(at, theta, values);
        }
        if (Forms.is(Forms.COSINE, code, used) != 0) {
            energy = values[at + 3] + quadratic(at, cos, values) + values[at + 4] * sin;
        }
        if (Forms.is(Forms.ANGLE_TABLE, code, used) != 0) {
            energy = lookUp(at, theta, LawTable.ENERGY, values);
        }
        return energy;
    }

    /** The {@link LawTable#ENERGY} of a dihedral angle of this size, or its {@link LawTable#SLOPE} by that angle. */
    static float torsion(int part, int code, float size, float cos, float sin, float[] values, int used) {
        int at = code >> Forms.BITS, ends = Forms.is(Forms.SERIES_WITH_ENDS, code, used);
        float result = 0, sign = sin < 0 ? -1 : 1;
        if ((Forms.is(Forms.SERIES, code, used) | ends) != 0) {
            result = series(part, at + ends * BondedValues.END_VALUES, cos, sin, values);
        }
        if (Forms.is(Forms.TWIST, code, used) != 0) {
            result = part == LawTable.ENERGY
                    ? parabola(at, size, values)
                    : 2 * values[at] * (size - values[at + 1]) * sign;
        }
        if (Forms.is(Forms.TORSION_TABLE, code, used) != 0) {
            result = lookUp(at, sign * size, part, values);
        }
        return result;
    }

    /** b (x - x0) + c (x - x0)^2, from the values x0, b and c. */
    static float quadratic(int at, float x, float[] values) {
        return (x - values[at]) * (values[at + 1] + values[at + 2] * (x - values[at]));
    }

    static float quadraticSlope(int at, float x, float[] values) {
        return values[at + 1] + 2 * values[at + 2] * (x - values[at]);
    }

    /** Each order turns the cosine and sine of the last by the angle. */
    private static float series(int part, int at, float cos, float sin, float[] values) {
        float sum = 0, cosN = 1, sinN = 0;
        for (int n = 0; n < (int) values[at] + 1; n++) {
            float a = values[at + 1 + 2 * n], b = values[at + 2 + 2 * n];
            sum += part == LawTable.ENERGY ? a * cosN + b * sinN : n * (b * cosN - a * sinN);
            float next = cosN * cos - sinN * sin;
            sinN = sinN * cos + cosN * sin;
            cosN = next;
        }
        return sum;
    }

    /**
     * The angle from 0 to pi with this cosine and sine. Unlike an arc cosine it keeps its digits at both ends, and it needs
     * no function that a device lacks. Halving the acute angle makes nine terms of the arc tangent enough.
     */
    static float angle(float cos, float sin, ArithmeticMixed math) {
        float t = halved(sin * math.reciprocal(1 + Math.max(cos, -cos)), math), times = 4;
        if (Float.SIZE > Integer.SIZE) {
            t = halved(halved(t, math), math);
            times = 16;
        }
        float u = -t * t;
        float tail = (float) (1.0 / 11) + u * ((float) (1.0 / 13) + u * ((float) (1.0 / 15) + u * (float) (1.0 / 17)));
        tail = (float) (1.0 / 5) + u * ((float) (1.0 / 7) + u * ((float) (1.0 / 9) + u * tail));
        float acute = times * t * (1 + u * ((float) (1.0 / 3) + u * tail));
        return cos < 0 ? (float) Math.PI - acute : acute;
    }

    /** From the tangent of an angle to that of its half. */
    private static float halved(float tangent, ArithmeticMixed math) {
        float secant2 = 1 + tangent * tangent;
        return tangent * math.reciprocal(1 + secant2 * math.reciprocalRoot(secant2));
    }

    private static float position(int at, float x, float[] values) {
        return (x - values[at + LawTable.START]) * values[at + LawTable.SCALE];
    }

    private static float lookUp(int at, float x, int part, float[] values) {
        float position = position(at, x, values);
        int piece = Math.max(0, Math.min((int) position, (int) values[at + LawTable.PIECES] - 1));
        int row = at + LawTable.ROWS + (2 * piece + part) * LawTable.TERMS;
        float t = position - piece, sum = 0;
        for (int term = 0; term < LawTable.TERMS; term++) {
            sum = sum * t + values[row + term];
        }
        return sum;
    }
}
