package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;
import static org.whirlmd.host.KeptMixed.KEPT;
import static org.whirlmd.host.KeptMixed.PUSH;
import static org.whirlmd.host.KeptMixed.VALUE;
import static org.whirlmd.host.LanesMixed.LANES;
import static org.whirlmd.host.LanesMixed.REAL;
import static org.whirlmd.host.LanesMixed.SLICE;
import static org.whirlmd.neighbor.Columns.ENERGY;
import static org.whirlmd.neighbor.Columns.PAIR_COLUMNS;

import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jdk.incubator.vector.FloatVector;
import org.whirlmd.engine.Level;
import org.whirlmd.force.Kernels;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;

/** Runs a kernel over one of a thread's lists of clusters, at once or piece by piece, and sums its results by atom. */
final class ClusterKernelMixed {
    /** In place of an embedding term, for the pass that computes forces. */
    static final int FORCES = -1;

    /** The two separations in each virial component. */
    private static final int[] FIRST_AXIS = {0, 1, 2, 0, 0, 1}, SECOND_AXIS = {0, 1, 2, 1, 2, 2};

    /** A rehearsal's pieces, and the clusters in each: enough calls for the compiler to have its profile. */
    private static final int REHEARSALS = 32, REHEARSED_CLUSTERS = 32;
    /** The kernels that this process has rehearsed. */
    private static final Set<Class<?>> REHEARSED = ConcurrentHashMap.newKeySet();

    private final HostStateMixed state;
    private final ClusterListMixed list;
    private final ClusterRingMixed ring = new ClusterRingMixed();
    private final KeptMixed keeps = new KeptMixed();
    /** The current cluster's energy and virial, a vector for each, if only their totals are wanted. */
    private final float[] tallies = new float[(PAIR_COLUMNS - ENERGY) * LANES];

    private final SliceKernel forces;
    /** For each embedding term, a kernel that sums densities in place of the force along x. */
    private final SliceKernel[] densities;

    /**
     * Force columns, each {@code spillSlots} long, for the list's partners beyond its range. If those are ghosts, the
     * list's own clusters follow them.
     */
    private float[] spill = {};

    private int spillSlots;

    // The pass that is under way, and its next position in the list.
    private SliceKernel kernel;
    private Level level = Level.NONE;
    private int columns, next;

    ClusterKernelMixed(HostStateMixed state, ClusterListMixed list) {
        this.state = state;
        this.list = list;
        densities = new SliceKernel[Kernels.embeddings(state.features)];
        if ((state.features & Kernels.TABULATED) == 0) {
            forces = (state.features & Frame.CHARGED) == 0
                    ? new ClusterLennardJonesMixed(state, list, ring, keeps)
                    : new ClusterChargesMixed(state, list, ring, keeps);
        } else if (ClusterMetalMixed.suits(state)) {
            ClusterMetalMixed metal = new ClusterMetalMixed(state, list, ring, keeps);
            forces = metal;
            densities[0] = metal.densities();
        } else {
            ClusterTablesMixed tables = new ClusterTablesMixed(state, list, ring, keeps);
            forces = tables;
            Arrays.setAll(densities, tables::densities);
        }
        kernel = forces;
    }

    /** Makes room for a new list. */
    void fit() {
        ring.fit(list.lookahead);
        ring.period = state.steppedSlots() / CLUSTER;
        spillSlots = CLUSTER * (list.beyondCount + (list.ofGhosts ? list.size() : 0));
        if (spill.length < PAIR_COLUMNS * spillSlots) {
            spill = new float[PAIR_COLUMNS * (spillSlots + spillSlots / 4)];
        }
    }

    long bytes() {
        return (long) Float.BYTES * (ring.values.length + spill.length);
    }

    /** Begins a pass for the {@link #FORCES}, or one that sums an embedding term's densities into the first force column. */
    void begin(int term, Level wanted) {
        kernel = term == FORCES ? forces : densities[term];
        columns = term == FORCES ? state.columns(wanted) : 1;
        level = wanted;
        next = 0;
        forces.rewind();
        ring.pitch = columns * LANES;
    }

    /** Goes on for at most so many clusters, and returns whether any are left. How a pass is cut changes no bit. */
    boolean advance(int clusters) {
        for (int end = Math.min(list.size(), next + clusters); next < end; next++) {
            run(list.cluster(next));
        }
        return next < list.size();
    }

    void finish() {
        advance(list.size());
        for (int index = 0; index < list.beyondCount; index++) {
            ring.finish(list.origin + list.beyond[index], columns, spill, CLUSTER * index, spillSlots);
        }
    }

    void abandon() {
        ring.clear();
    }

    /** Whether to {@link #rehearse}. It is true once for each kind of kernel, and only for a long list. */
    boolean claimsRehearsal() {
        return list.size() >= REHEARSALS * REHEARSED_CLUSTERS / 4 && REHEARSED.add(forces.getClass());
    }

    /**
     * Computes a few clusters with and without energies in turn, and drops the results. A run's first forces are
     * measured, so the JIT compiler would make code for those alone, and the first step would crawl until it had
     * compiled the kernel again.
     */
    void rehearse() {
        for (int piece = 0; piece < REHEARSALS; piece++) {
            for (int term = densities.length - 1; term >= FORCES; term--) {
                begin(term, piece % 2 == 0 ? Level.NONE : Level.TOTAL);
                advance(REHEARSED_CLUSTERS);
                abandon();
            }
        }
    }

    private void run(int cluster) {
        // Ghosts keep their places in the ring throughout, and leave free the one before theirs.
        int place = list.ofGhosts ? list.origin - 1 : cluster;
        for (int copy = list.viewpoint.copies - 1, run = list.firstRun(cluster); copy >= 0; copy--) {
            list.viewpoint.take(cluster, copy);
            for (int atom = 0; atom < CLUSTER; atom += SLICE, run++) {
                int from = list.firsts[run], to = list.firsts[run + 1];
                boolean last = copy == 0 && atom + SLICE == CLUSTER;
                if (last || from < to) {
                    interact(cluster, atom, from, to);
                }
                if (!last && from < to) {
                    ring.addOwn(place, atom, columns);
                }
            }
        }
        if (list.ofGhosts) {
            ring.finishWithOwn(place, columns, spill, CLUSTER * (list.beyondCount + next), spillSlots);
        } else {
            ring.finishWithOwn(place, columns, state.forces, CLUSTER * cluster, state.atoms.stride);
        }
        if (level == Level.TOTAL && columns == ENERGY) {
            book(CLUSTER * cluster);
        }
    }

    private void interact(int cluster, int atom, int from, int to) {
        keeps.partners = list.partners;
        keeps.from = from;
        keeps.to = to;
        kernel.interact(cluster, atom, from, to, level != Level.NONE);
        for (int column = ENERGY; column < columns; column++) {
            share(column, cluster, keeps.from, keeps.to);
        }
        if (level == Level.TOTAL && columns == ENERGY) {
            tally(keeps.to - keeps.from);
            tallyCoulomb(state.charges.length > 0 ? keeps.to - keeps.from : 0);
        }
    }

    /**
     * Adds a range of the spill's clusters, counting from its {@code first}, to the force columns. They belong at some
     * distances from the cluster {@code origin}.
     */
    void addSpill(int first, int[] distances, int from, int to, int origin) {
        float[] out = state.forces;
        for (int column = 0; column < columns; column++) {
            int into = column * state.atoms.stride + CLUSTER * origin, outOf = column * spillSlots + CLUSTER * first;
            for (int index = from; index < to; index++) {
                for (int atom = 0; atom < CLUSTER; atom++) {
                    out[into + CLUSTER * distances[index] + atom] += spill[outOf + CLUSTER * index + atom];
                }
            }
        }
    }

    /** Adds the energy and the virial of a slice's pairs to the cluster's. */
    private void tally(int partners) {
        float[] kept = keeps.values;
        FloatVector energy = FloatVector.fromArray(REAL, tallies, 0);
        FloatVector xx = FloatVector.fromArray(REAL, tallies, LANES),
                xy = FloatVector.fromArray(REAL, tallies, 4 * LANES);
        FloatVector yy = FloatVector.fromArray(REAL, tallies, 2 * LANES),
                xz = FloatVector.fromArray(REAL, tallies, 5 * LANES);
        FloatVector zz = FloatVector.fromArray(REAL, tallies, 3 * LANES),
                yz = FloatVector.fromArray(REAL, tallies, 6 * LANES);
        for (int keep = 0; keep < partners * KEPT; keep += KEPT) {
            FloatVector dx = FloatVector.fromArray(REAL, kept, keep),
                    dy = FloatVector.fromArray(REAL, kept, keep + LANES);
            FloatVector dz = FloatVector.fromArray(REAL, kept, keep + 2 * LANES),
                    push = FloatVector.fromArray(REAL, kept, keep + PUSH);
            FloatVector fx = push.mul(dx), fy = push.mul(dy);
            energy = energy.add(FloatVector.fromArray(REAL, kept, keep + VALUE));
            xx = fx.fma(dx, xx);
            yy = fy.fma(dy, yy);
            zz = push.mul(dz).fma(dz, zz);
            xy = fx.fma(dy, xy);
            xz = fx.fma(dz, xz);
            yz = fy.fma(dz, yz);
        }
        energy.intoArray(tallies, 0);
        xx.intoArray(tallies, LANES);
        yy.intoArray(tallies, 2 * LANES);
        zz.intoArray(tallies, 3 * LANES);
        xy.intoArray(tallies, 4 * LANES);
        xz.intoArray(tallies, 5 * LANES);
        yz.intoArray(tallies, 6 * LANES);
    }

    private void tallyCoulomb(int partners) {
        int at = (Columns.COULOMB - ENERGY) * LANES;
        FloatVector energy = FloatVector.fromArray(REAL, tallies, at);
        for (int keep = 0; keep < partners * KEPT; keep += KEPT) {
            energy = energy.add(FloatVector.fromArray(REAL, keeps.values, keep + KeptMixed.COULOMB));
        }
        energy.intoArray(tallies, at);
    }

    /** Books a cluster's tallies to its first atom, and clears them. */
    private void book(int slot) {
        float[] out = state.forces;
        for (int column = ENERGY; column < state.columns(Level.PER_ATOM); column++) {
            // Lane by lane, since the order of a vector's own reduction is not fixed.
            float sum = 0;
            for (int lane = 0; lane < LANES; lane++) {
                sum += tallies[(column - ENERGY) * LANES + lane];
            }
            int at = column * state.atoms.stride + slot;
            out[at] = sum;
            out[at + 1] = out[at + 2] = out[at + 3] = 0;
        }
        Arrays.fill(tallies, 0);
    }

    /** Books half of the energy, or of one virial component, to the slice, and the other half to its partners. */
    private void share(int column, int cluster, int from, int to) {
        int clusters = ring.period, component = Math.clamp(column - ENERGY - 1L, 0, 5);
        int energy = column == ENERGY ? VALUE : column == Columns.COULOMB ? KeptMixed.COULOMB : 0;
        int first = FIRST_AXIS[component] * LANES, second = SECOND_AXIS[component] * LANES;
        float[] kept = keeps.values;
        FloatVector sum = FloatVector.zero(REAL);
        for (int index = from, keep = 0; index < to; index++, keep += KEPT) {
            FloatVector value = energy > 0
                    ? FloatVector.fromArray(REAL, kept, keep + energy)
                    : FloatVector.fromArray(REAL, kept, keep + PUSH)
                            .mul(FloatVector.fromArray(REAL, kept, keep + first))
                            .mul(FloatVector.fromArray(REAL, kept, keep + second));
            sum = sum.add(value);
            int partner = keeps.partners[index];
            int at = ring.placeOf(partner + ((partner - cluster) >> 31 & clusters)) + column * LANES;
            value.mul(0.5f).add(FloatVector.fromArray(REAL, ring.values, at)).intoArray(ring.values, at);
        }
        sum.mul(0.5f).intoArray(ring.own, column * LANES);
    }
}
