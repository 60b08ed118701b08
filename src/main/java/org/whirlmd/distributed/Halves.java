package org.whirlmd.distributed;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import org.whirlmd.engine.Chart;

/**
 * Says which of two processes computes the pairs between their atoms, if only one does: the one whose brick is below
 * the other, along the last axis on which they differ. Two layers in a periodic box are each below the other, so there
 * the plane that an atom is near decides. Where even that is ambiguous, the first layer computes.
 */
final class Halves {
    private static final int NO_AXIS = -1;

    private final int rank;
    private boolean used, keepsOthers;

    /** For each axis, the place from which on an atom is the ghost of no process below; infinite if others may need it. */
    private final double[] neededUpTo = new double[3];

    /** For each neighbour, the axis along which an atom's place decides. */
    private final int[] axes;

    /** For each neighbour, whether it computes: for all atoms, or else for those near the middle plane. */
    private final boolean[] computing;

    /** For each axis, the places that are nearer to the middle plane than to the box's face. */
    private final double[] middleFrom = new double[3], middleTo = new double[3];

    /** For each export and for each ghost, 1 if the process that has the ghost computes its pairs. */
    private byte[] ofExports = {}, ofGhosts = {};

    Halves(int rank, int processes) {
        this.rank = rank;
        axes = new int[processes];
        computing = new boolean[processes];
    }

    /** @param linked whether a process needs even the ghosts whose pairs it leaves to their owners */
    void use(boolean halved, boolean linked) {
        used = halved;
        keepsOthers = halved && linked;
    }

    /** Prepares for ghosts that are chosen within a reach, given as a fraction of each edge. */
    void layOut(Bricks bricks, double[] reach, BitSet neighbors) {
        boolean[] thick = new boolean[3];
        Arrays.fill(thick, true);
        for (int axis = 0; axis < 3; axis++) {
            int layers = bricks.layers(axis);
            for (int layer = 0; layer < layers && layers > 1; layer++) {
                // The margin covers the rounding of an atom's own test.
                thick[axis] &= bricks.plane(axis, layer + 1) - bricks.plane(axis, layer) > 2 * reach[axis] + 1e-9;
            }
            neededUpTo[axis] = bricks.chart[Chart.INNER_FROM + axis];
        }
        if (!used || keepsOthers || !(thick[0] && thick[1] && thick[2])) {
            Arrays.fill(neededUpTo, Double.POSITIVE_INFINITY);
        }
        for (int other = neighbors.nextSetBit(0); other >= 0; other = neighbors.nextSetBit(other + 1)) {
            int axis = 2;
            while (bricks.layerOf(other, axis) == bricks.layerOf(rank, axis)) {
                axis--;
            }
            int layers = bricks.layers(axis), own = bricks.layerOf(rank, axis), theirs = bricks.layerOf(other, axis);
            int twiceAbove = 2 * Math.floorMod(own - theirs, layers);
            computing[other] = twiceAbove == layers ? theirs < own : twiceAbove < layers;
            double middle = bricks.plane(axis, 1);
            axes[other] = layers == 2 && thick[axis] ? axis : NO_AXIS;
            middleFrom[axis] = middle / 2;
            middleTo[axis] = (middle + 1) / 2;
        }
    }

    /** A quick test that holds for every atom that some neighbour {@link #needs}. */
    boolean mayBeNeeded(Places places, int atom) {
        return places.along(0)[atom] < neededUpTo[0]
                || places.along(1)[atom] < neededUpTo[1]
                || places.along(2)[atom] < neededUpTo[2];
    }

    /** Whether a neighbour needs a ghost of an atom that is within its reach. */
    boolean needs(int neighbor, Places places, int atom) {
        return !used || keepsOthers || computes(neighbor, places, atom);
    }

    /** Notes who computes the pairs of the exports, which are grouped by rank. */
    void mark(int[] exports, int[] starts, Places places) {
        if (keepsOthers) {
            ofExports = withRoom(ofExports, starts[starts.length - 1]);
            for (int other = 0; other < starts.length - 1; other++) {
                for (int index = starts[other]; index < starts[other + 1]; index++) {
                    ofExports[index] = (byte) (computes(other, places, exports[index]) ? 1 : 0);
                }
            }
        }
    }

    /** Tells the processes that have ghosts of the exports. A collective. */
    void tell(Courier courier, int ghosts) {
        if (keepsOthers) {
            ofGhosts = withRoom(ofGhosts, ghosts);
            courier.beginForward(MemorySegment.ofArray(ofExports), 1);
            courier.finish(MemorySegment.ofArray(ofGhosts));
        }
    }

    boolean computesPairsOf(int ghost) {
        return !keepsOthers || ofGhosts[ghost] != 0;
    }

    private boolean computes(int neighbor, Places places, int atom) {
        int axis = axes[neighbor];
        if (axis == NO_AXIS) {
            return computing[neighbor];
        }
        double place = places.along(axis)[atom];
        return computing[neighbor] == (place > middleFrom[axis] && place < middleTo[axis]);
    }

    private static byte[] withRoom(byte[] values, int count) {
        return values.length < count ? new byte[count + count / 2] : values;
    }
}
