package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.OTHER_ATOM;
import static org.whirlmd.host.LanesMixed.OWN_ATOM;
import static org.whirlmd.host.LanesMixed.REAL;
import static org.whirlmd.host.LanesMixed.SLICE;
import static org.whirlmd.neighbor.Columns.PAIR_COLUMNS;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShuffle;

/**
 * Where one thread's forces on clusters gather: for each cluster a vector for each force column, whose lanes are not yet
 * summed. A half list's partners lie only a short way ahead, so a cluster is finished once its own list is done, its
 * place is reused, and the ring stays in cache.
 */
final class ClusterRingMixed {
    private static final VectorShuffle<Float> SWAP_1 = swap(1), SWAP_2 = swap(2), SWAP_4 = swap(4), SWAP_8 = swap(8);

    /** If a slice is a whole cluster, this gives its atoms the lanes that they would have as partners. */
    private static final VectorShuffle<Float> TRANSPOSE =
            VectorShuffle.fromOp(REAL, lane -> (CLUSTER * lane + lane / CLUSTER) % LANES);

    /** The current slice's sums over its partners, a vector for each force column. */
    final float[] own = new float[PAIR_COLUMNS * LANES];

    float[] values = {};

    int mask;
    /** The distance between clusters. It may change between computations, when all values are zero. */
    int pitch;

    /** After how many clusters their numbers begin again. */
    int period;

    /** Drops the sums of a computation that will not be finished. */
    void clear() {
        Arrays.fill(values, 0, (mask + 1) * pitch, 0);
    }

    /** Makes room for partners this far ahead. */
    void fit(int lookahead) {
        mask = Math.max(mask, 2 * Integer.highestOneBit(lookahead | 1) - 1);
        if (values.length <= mask * PAIR_COLUMNS * LANES) {
            values = new float[Math.multiplyExact(mask + 1, PAIR_COLUMNS * LANES)];
        }
    }

    /** Where a cluster's vectors begin. Past the last cluster, numbers go on counting. */
    int placeOf(int cluster) {
        return (cluster & mask) * pitch;
    }

    /** Adds the sums of the slice that begins at one of a cluster's atoms. */
    void addOwn(int cluster, int atom, int columns) {
        int at = placeOf(cluster);
        for (int column = 0; column < columns * LANES; column += LANES) {
            FloatVector sum = FloatVector.fromArray(REAL, own, column);
            sum = sum.add(sum.rearrange(SWAP_1));
            sum = sum.add(sum.rearrange(SWAP_2));
            FloatVector.zero(REAL)
                    .blend(sum, OTHER_ATOM.eq(OWN_ATOM.add((float) atom)))
                    .add(FloatVector.fromArray(REAL, values, at + column))
                    .intoArray(values, at + column);
        }
    }

    /** Sums a cluster's lanes into four slots of force columns, and clears its place. */
    void finish(int cluster, int columns, float[] out, int slot, int pitch) {
        int at = placeOf(cluster);
        for (int column = 0; column < columns; column++) {
            write(take(at + column * LANES), out, column * pitch + slot);
        }
    }

    /** Does {@link #addOwn} for a cluster's last slice, and then {@link #finish}. */
    void finishWithOwn(int cluster, int columns, float[] out, int slot, int pitch) {
        if (SLICE < CLUSTER) {
            addOwn(cluster, CLUSTER - SLICE, columns);
            finish(cluster, columns, out, slot, pitch);
            return;
        }
        int at = placeOf(cluster);
        for (int column = 0; column < columns; column++) {
            FloatVector sum = FloatVector.fromArray(REAL, own, column * LANES).rearrange(TRANSPOSE);
            write(sum.add(take(at + column * LANES)), out, column * pitch + slot);
        }
    }

    private FloatVector take(int at) {
        FloatVector sums = FloatVector.fromArray(REAL, values, at);
        FloatVector.zero(REAL).intoArray(values, at);
        return sums;
    }

    private static void write(FloatVector lanes, float[] out, int at) {
        FloatVector sum = lanes;
        if (LANES > 4) {
            sum = sum.add(sum.rearrange(SWAP_4));
        }
        if (LANES > 8) {
            sum = sum.add(sum.rearrange(SWAP_8));
        }
        ((FloatVector) sum.reinterpretShape(LanesMixed.FOUR, 0)).intoArray(out, at);
    }

    private static VectorShuffle<Float> swap(int distance) {
        return VectorShuffle.fromOp(REAL, lane -> (lane ^ distance) % LANES);
    }
}
