package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.KeptMixed.KEPT;
import static org.whirlmd.host.KeptMixed.PUSH;
import static org.whirlmd.host.KeptMixed.VALUE;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;
import static org.whirlmd.host.LanesMixed.SLICE;
import static org.whirlmd.neighbor.Columns.ENERGY;
import static org.whirlmd.neighbor.Columns.FORCES;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import org.whirlmd.engine.Level;
import org.whirlmd.force.Kernels;

/** Runs a kernel over one thread's half list of clusters, and sums its results by atom. */
final class ClusterKernelMixed {
    /** The two separations in each virial component. */
    private static final int[] FIRST_AXIS = {0, 1, 2, 0, 0, 1}, SECOND_AXIS = {0, 1, 2, 1, 2, 2};

    private final HostStateMixed state;
    private final ClusterListMixed list;
    private final ClusterRingMixed ring = new ClusterRingMixed();
    private final KeptMixed keeps = new KeptMixed();
    private final SliceKernel forces;
    /** For each embedding term, a kernel that sums densities in place of the force along x. */
    private final SliceKernel[] densities;

    /** Force columns, each {@code spillSlots} long, for the list's partners beyond its range. */
    float[] spill = {};

    int spillSlots;

    ClusterKernelMixed(HostStateMixed state, ClusterListMixed list) {
        this.state = state;
        this.list = list;
        densities = new SliceKernel[Kernels.embeddings(state.features)];
        if ((state.features & Kernels.TABULATED) == 0) {
            forces = new ClusterLennardJonesMixed(state, list, ring, keeps);
        } else {
            ClusterTablesMixed tables = new ClusterTablesMixed(state, list, ring, keeps);
            if (ClusterMetalMixed.suits(state.features)) {
                ClusterMetalMixed metal = new ClusterMetalMixed(state, list, ring, tables);
                forces = metal;
                densities[0] = metal.densities();
            } else {
                forces = tables;
                Arrays.setAll(densities, tables::densities);
            }
        }
    }

    /** Makes room for a new list. */
    void fit() {
        ring.fit(list.lookahead);
        spillSlots = CLUSTER * list.beyondCount;
        if (spill.length < FORCES * spillSlots) {
            spill = new float[FORCES * (spillSlots + spillSlots / 4)];
        }
    }

    long bytes() {
        return (long) Float.BYTES * (ring.values.length + spill.length);
    }

    void compute(Level level) {
        run(forces, level == Level.NONE ? ENERGY : FORCES, level == Level.PER_ATOM);
    }

    /** Sums an embedding term's densities into the first force column. */
    void computeDensities(int term) {
        run(densities[term], 1, false);
    }

    private void run(SliceKernel kernel, int columns, boolean perAtom) {
        for (int cluster = list.from; cluster < list.to; cluster++) {
            for (int atom = 0; atom < CLUSTER; atom += SLICE) {
                int slice = ((cluster - list.from) * CLUSTER + atom) / SLICE,
                        from = list.firsts[slice],
                        to = list.firsts[slice + 1];
                kernel.interact(cluster, atom, from, to, columns > ENERGY);
                for (int column = ENERGY; column < columns; column++) {
                    tally(column, cluster, from, to, perAtom);
                }
                ring.addOwn(cluster, atom, columns);
            }
            ring.finish(cluster, columns, state.forces, CLUSTER * cluster, state.atoms.stride);
        }
        for (int index = 0; index < list.beyondCount; index++) {
            ring.finish(list.to + list.beyond[index], columns, spill, CLUSTER * index, spillSlots);
        }
    }

    /** Books the energy or one virial component to the slice: all of it, or half, and the other half to its partners. */
    private void tally(int column, int cluster, int from, int to, boolean perAtom) {
        int clusters = state.atoms.slots() / CLUSTER, component = Math.max(0, column - ENERGY - 1);
        int first = FIRST_AXIS[component] * LANES, second = SECOND_AXIS[component] * LANES;
        float[] kept = keeps.values;
        FloatVector sum = FloatVector.zero(REAL);
        for (int index = from, keep = 0; index < to; index++, keep += KEPT) {
            FloatVector value = column == ENERGY
                    ? FloatVector.fromArray(REAL, kept, keep + VALUE)
                    : FloatVector.fromArray(REAL, kept, keep + PUSH)
                            .mul(FloatVector.fromArray(REAL, kept, keep + first))
                            .mul(FloatVector.fromArray(REAL, kept, keep + second));
            sum = sum.add(value);
            if (perAtom) {
                int partner = list.partners[index];
                int at = ring.placeOf(partner + ((partner - cluster) >> 31 & clusters)) + column * LANES;
                value.mul(0.5f)
                        .add(FloatVector.fromArray(REAL, ring.values, at))
                        .intoArray(ring.values, at);
            }
        }
        sum.mul(perAtom ? 0.5f : 1f).intoArray(ring.own, column * LANES);
    }
}
