package org.whirlmd.host;

import static org.whirlmd.force.CurvesMixed.SLOPE;
import static org.whirlmd.force.CurvesMixed.VALUE;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;

import java.util.List;
import jdk.incubator.vector.FloatVector;
import org.whirlmd.host.QuartetMixed.Member;

/** The four functions of the packed pairs of a one-element metal. */
final class MetalTableMixed {
    /** The order of the functions: phi, phi', rho and rho'. */
    static final int ENERGY = 0, ENERGY_SLOPE = 1, DENSITY = 2, DENSITY_SLOPE = 3;

    private final float[] table;
    private final QuartetMixed quartet;

    // For each of the pairs that were last read.
    private float[] distances = {}, coordinates = {}, functions = {};
    private int pairs;

    MetalTableMixed(HostStateMixed state) {
        table = state.coefficients;
        quartet = state.quartet(List.of(
                new Member(0, VALUE, false),
                new Member(0, SLOPE, false),
                new Member(1, VALUE, false),
                new Member(1, SLOPE, false)));
    }

    /** Evaluates the functions for so many squared distances within the cutoff. Their array needs a vector of padding. */
    void read(float[] squares, int count) {
        if (distances.length < squares.length) {
            distances = new float[squares.length];
            coordinates = new float[squares.length];
            functions = QuartetMixed.functionsOf(squares.length);
        }
        pairs = count;
        locate(squares);
        float[] out = functions, at = coordinates;
        for (int pair = 0; pair < count; pair++) {
            quartet.read(pair, 0, at[pair], squares, out);
        }
    }

    /** Writes one function of the pairs that were last read, and spoils up to a vector after them. */
    void copy(int function, float[] out, int at) {
        QuartetMixed.copy(functions, function, pairs, out, at, LANES);
    }

    /** The same for a slope, which it turns into F / r. */
    void copyPushes(int function, float[] out, int at) {
        copy(function, out, at);
        for (int pair = 0; pair < pairs; pair += LANES) {
            FloatVector.fromArray(REAL, out, at + pair)
                    .neg()
                    .div(FloatVector.fromArray(REAL, distances, pair))
                    .intoArray(out, at + pair);
        }
    }

    private void locate(float[] squares) {
        for (int pair = 0; pair < pairs; pair += LANES) {
            FloatVector distance = FloatVector.fromArray(REAL, squares, pair).sqrt();
            QuartetMixed.coordinates(table, distance).intoArray(coordinates, pair);
            distance.intoArray(distances, pair);
        }
    }
}
