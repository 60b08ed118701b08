package org.whirlmd.host;

import static org.whirlmd.force.CurvesMixed.COEFFICIENTS;
import static org.whirlmd.force.CurvesMixed.SLOPE;
import static org.whirlmd.force.CurvesMixed.VALUE;
import static org.whirlmd.host.LanesMixed.FOUR;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import org.whirlmd.force.CurvesMixed;
import org.whirlmd.neighbor.Fixed;

/** The four functions of a pair in a one-element metal, interleaved so that one short vector evaluates them all. */
final class MetalTableMixed {
    /** The order of the functions: phi, phi', rho and rho'. */
    static final int ENERGY = 0, ENERGY_SLOPE = 1, DENSITY = 2, DENSITY_SLOPE = 3, FUNCTIONS = 4;

    /** A function's values in a vector of several pairs' functions, repeated in each quarter of the lanes. */
    private static final VectorShuffle<Float> FIRSTS = VectorShuffle.fromOp(REAL, lane -> FUNCTIONS * lane % LANES);

    private static final VectorMask<Float> SECOND = quarter(1), THIRD = quarter(2), FOURTH = quarter(3);

    private final float[] table;
    private final float[] rows;
    private final boolean[] linked;

    // For each of the pairs that were last read.
    private float[] distances = {}, fractions = {}, functions = {};
    private @Fixed int[] pairRows = {};
    private int pairs;

    MetalTableMixed(float[] table) {
        this.table = table;
        float cutoff = (float) Math.sqrt(CurvesMixed.cutoff2(table, entry(DENSITY)));
        // Rounding may put a distance just inside the cutoff into the next row.
        int count = (int) (cutoff * (CurvesMixed.linear(table) + cutoff * CurvesMixed.quadratic(table))
                + CurvesMixed.offset(table));
        linked = new boolean[count + 2];
        rows = new float[linked.length * COEFFICIENTS * FUNCTIONS];
        for (int function = 0; function < FUNCTIONS; function++) {
            CurvesMixed.copyRows(table, curve(function), part(function), count, rows, function, FUNCTIONS);
            for (int row = 0; row < linked.length; row++) {
                linked[row] |= row >= count || rows[row * COEFFICIENTS * FUNCTIONS + function] == CurvesMixed.LINK;
            }
        }
    }

    /** Whether the pair energy and the density end at the same distance. */
    static boolean suits(float[] table) {
        return CurvesMixed.cutoff2(table, entry(ENERGY)) == CurvesMixed.cutoff2(table, entry(DENSITY));
    }

    /** Evaluates the functions for so many squared distances within the cutoff. Their array needs a vector of padding. */
    void read(float[] squares, int count) {
        if (distances.length < squares.length) {
            distances = new float[squares.length];
            fractions = new float[squares.length];
            pairRows = new @Fixed int[squares.length];
            functions = new float[FUNCTIONS * (squares.length + 1)];
        }
        pairs = count;
        locate(squares);
        float[] out = functions, within = fractions;
        @Fixed int[] at = pairRows;
        for (int pair = 0; pair < count; pair++) {
            int row = Math.toIntExact(at[pair]);
            if (linked[row]) {
                readOneByOne(row, within[pair], distances[pair], out, FUNCTIONS * pair);
            } else {
                readRow(row, within[pair], out, FUNCTIONS * pair);
            }
        }
    }

    /** Writes one function of the pairs that were last read, and spoils up to a vector after them. */
    void copy(int function, float[] out, int at) {
        for (int pair = 0; pair < pairs; pair += LANES) {
            pick(function, pair).intoArray(out, at + pair);
        }
    }

    /** The same for a slope, which it turns into F / r. */
    void copyPushes(int function, float[] out, int at) {
        for (int pair = 0; pair < pairs; pair += LANES) {
            pick(function, pair)
                    .neg()
                    .div(FloatVector.fromArray(REAL, distances, pair))
                    .intoArray(out, at + pair);
        }
    }

    private FloatVector pick(int function, int pair) {
        int at = FUNCTIONS * pair + function;
        return FloatVector.fromArray(REAL, functions, at)
                .rearrange(FIRSTS)
                .blend(FloatVector.fromArray(REAL, functions, at + LANES).rearrange(FIRSTS), SECOND)
                .blend(FloatVector.fromArray(REAL, functions, at + 2 * LANES).rearrange(FIRSTS), THIRD)
                .blend(FloatVector.fromArray(REAL, functions, at + 3 * LANES).rearrange(FIRSTS), FOURTH);
    }

    private void locate(float[] squares) {
        float linear = CurvesMixed.linear(table),
                quadratic = CurvesMixed.quadratic(table),
                offset = CurvesMixed.offset(table);
        for (int pair = 0; pair < pairs; pair += LANES) {
            FloatVector distance = FloatVector.fromArray(REAL, squares, pair).sqrt();
            FloatVector coordinate =
                    distance.mul(quadratic).add(linear).mul(distance).add(offset);
            IntVector row = (IntVector) coordinate.convert(VectorOperators.F2I, 0);
            row.intoArray(pairRows, pair);
            coordinate.sub(row.convert(VectorOperators.I2F, 0)).intoArray(fractions, pair);
            distance.intoArray(distances, pair);
        }
    }

    private void readRow(int row, float t, float[] out, int at) {
        int first = row * COEFFICIENTS * FUNCTIONS;
        FloatVector fraction = FloatVector.broadcast(FOUR, t),
                sum = FloatVector.fromArray(FOUR, rows, first + 3 * FUNCTIONS);
        if (COEFFICIENTS > 4) {
            sum = FloatVector.fromArray(FOUR, rows, first + 5 * FUNCTIONS)
                    .fma(fraction, FloatVector.fromArray(FOUR, rows, first + 4 * FUNCTIONS))
                    .fma(fraction, sum);
        }
        sum.fma(fraction, FloatVector.fromArray(FOUR, rows, first + 2 * FUNCTIONS))
                .fma(fraction, FloatVector.fromArray(FOUR, rows, first + FUNCTIONS))
                .fma(fraction, FloatVector.fromArray(FOUR, rows, first))
                .intoArray(out, at);
    }

    private void readOneByOne(int row, float t, float distance, float[] out, int at) {
        for (int function = 0; function < FUNCTIONS; function++) {
            out[at + function] = CurvesMixed.at(table, curve(function), part(function), row, t, distance);
        }
    }

    private int curve(int function) {
        return CurvesMixed.curve(table, entry(function));
    }

    private static int entry(int function) {
        return CurvesMixed.entry(function < DENSITY ? 0 : 1, 0, 0, 1);
    }

    private static int part(int function) {
        return function == ENERGY || function == DENSITY ? VALUE : SLOPE;
    }

    private static VectorMask<Float> quarter(int which) {
        return REAL.indexInRange(-which * LANES / FUNCTIONS, LANES / FUNCTIONS);
    }
}
