package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import org.whirlmd.neighbor.Fixed;
import org.whirlmd.neighbor.Frame;

/**
 * A slice's pairs within the cutoff, a quarter or so of the lanes, moved together to read their tabulated functions.
 * Tables are read one pair at a time, which beats gathering.
 */
final class PackedPairsMixed {
    private final HostStateMixed state;
    private final ClusterSeparationsMixed slice;

    // For each pair: -1 / r, its place in the mesh, and what was last read.
    private float[] scales = {}, coordinates = {}, functions = {};
    /** Likewise the number of its ordered pair of types. */
    private @Fixed int[] kinds = {};

    /** The pairs whose rows link to pieces. */
    private int[] linked = {};

    private int count;

    PackedPairsMixed(HostStateMixed state, ClusterSeparationsMixed slice) {
        this.state = state;
        this.slice = slice;
    }

    /** Packs the pairs that the slice at a slot has just separated, their squares in place, and returns their number. */
    int pack(int slot) {
        if (scales.length < slice.squares.length) {
            int room = slice.squares.length;
            scales = new float[room];
            coordinates = new float[room];
            functions = QuartetMixed.functionsOf(room);
            kinds = new @Fixed int[room];
            linked = new int[room];
        }
        packSquares();
        if (state.kinds.length > 0) {
            packKinds(slot);
        }
        locate();
        return count;
    }

    /** Evaluates a quartet's functions for each pair. */
    @SuppressWarnings("cast") // The cast narrows in double precision.
    void read(QuartetMixed quartet) {
        int links = quartet.read(count, kinds, coordinates, functions, linked);
        for (int index = 0; index < links; index++) {
            int pair = linked[index];
            quartet.readLinked(pair, (int) kinds[pair], coordinates[pair], slice.squares[pair], functions);
        }
    }

    /** Writes one of the functions that were last read, and spoils up to a vector after it. */
    void copy(int function, float[] out, int at) {
        QuartetMixed.copy(functions, function, count, out, at);
    }

    /** The same for a slope, which it turns into F / r. */
    void copyPushes(int function, float[] out, int at) {
        copy(function, out, at);
        float[] factors = scales;
        for (int pair = 0, end = count; pair < end; pair += LANES) {
            FloatVector.fromArray(REAL, out, at + pair)
                    .mul(FloatVector.fromArray(REAL, factors, pair))
                    .intoArray(out, at + pair);
        }
    }

    private void packSquares() {
        float[] values = slice.squares;
        int[] near = slice.lanes, where = slice.places;
        int packed = 0;
        for (int index = 0, end = slice.count; index < end; index++) {
            int bits = near[index];
            PackingMixed.pack(FloatVector.fromArray(REAL, values, where[index]), bits)
                    .intoArray(values, packed);
            packed += Integer.bitCount(bits);
        }
        count = packed;
    }

    private void packKinds(int slot) {
        @Fixed int[] types = state.kinds, out = kinds;
        int[] near = slice.lanes, others = slice.partners;
        IntVector own = LanesMixed.own(types, slot, 0).mul(state.grid[Frame.TYPES]);
        for (int index = 0, packed = 0, end = slice.count; index < end; index++) {
            int bits = near[index];
            IntVector both = LanesMixed.other(types, CLUSTER * others[index]).add(own);
            PackingMixed.pack(both.reinterpretAsFloats(), bits)
                    .reinterpretAsInts()
                    .intoArray(out, packed);
            packed += Integer.bitCount(bits);
        }
    }

    private void locate() {
        float[] table = state.coefficients, in = slice.squares;
        for (int pair = 0, end = count; pair < end; pair += LANES) {
            FloatVector distance = FloatVector.fromArray(REAL, in, pair).sqrt();
            QuartetMixed.coordinates(table, distance).intoArray(coordinates, pair);
            FloatVector.broadcast(REAL, -1).div(distance).intoArray(scales, pair);
        }
    }
}
