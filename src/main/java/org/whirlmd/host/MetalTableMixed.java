package org.whirlmd.host;

import static org.whirlmd.force.CurvesMixed.COEFFICIENTS;
import static org.whirlmd.force.CurvesMixed.SLOPE;
import static org.whirlmd.force.CurvesMixed.VALUE;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;
import org.whirlmd.force.CurvesMixed;

/** The four functions of a pair in a one-element metal, interleaved so that one short vector evaluates them all. */
final class MetalTableMixed {
    /** The order of the functions: phi, phi', rho and rho'. */
    static final int ENERGY = 0, ENERGY_SLOPE = 1, DENSITY = 2, DENSITY_SLOPE = 3, FUNCTIONS = 4;

    private static final VectorSpecies<Float> FOUR =
            FloatVector.SPECIES_128.withShape(VectorShape.forBitSize(FUNCTIONS * Float.SIZE));

    private final float[] table;
    private final float[] rows;
    private final boolean[] linked;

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

    /** Writes the functions of a pair within the cutoff, at a fraction of a row. */
    void read(int row, float t, float distance2, float[] out, int at) {
        if (linked[row]) {
            readOneByOne(row, t, distance2, out, at);
            return;
        }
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

    private void readOneByOne(int row, float t, float distance2, float[] out, int at) {
        for (int function = 0; function < FUNCTIONS; function++) {
            out[at + function] =
                    CurvesMixed.at(table, curve(function), part(function), row, t, (float) Math.sqrt(distance2));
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
}
