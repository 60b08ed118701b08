package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.whirlmd.engine.Level;
import org.whirlmd.force.EmbeddingMixed;
import org.whirlmd.force.Kernels;
import org.whirlmd.force.TermsMixed;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;

/** Pair forces from SIMD kernels over clusters of four atoms, each pair computed once. */
final class ClusterPathMixed implements PairPath {
    private final HostStateMixed state;
    private final Team team;
    private final ClusterListMixed[] lists;
    private final ClusterKernelMixed[] kernels;
    // The phases are made once, so that a step allocates nothing.
    private final IntConsumer sumDensities = this::sumDensities, embed = this::embed;
    private int term;
    private Level coming = Level.NONE;

    ClusterPathMixed(HostStateMixed state, Team team) {
        this.state = state;
        this.team = team;
        state.reserveWork(0, 0);
        lists = new ClusterListMixed[team.parts()];
        kernels = new ClusterKernelMixed[team.parts()];
        for (int part = 0; part < team.parts(); part++) {
            lists[part] = new ClusterListMixed(state);
            kernels[part] = new ClusterKernelMixed(state, lists[part]);
        }
    }

    @Override
    public void build(int part) {
        int slots = state.atoms.slots();
        lists[part].build(team.begin(part, slots) / CLUSTER, team.begin(part + 1, slots) / CLUSTER);
        kernels[part].fit();
    }

    @Override
    public void prepare(Level level) {
        coming = level;
        for (term = 0; term < Kernels.embeddings(state.features); term++) {
            team.run(sumDensities);
            team.run(embed);
            state.forwardSlopes(term);
        }
    }

    @Override
    public void compute(int part, Level level) {
        kernels[part].compute(level);
    }

    @Override
    public void collect(int part, Level level) {
        addSpills(part, state.columns(level));
        if (level != Level.NONE && Kernels.isManyBody(state.features)) {
            int stride = state.atoms.stride;
            for (int slot = CLUSTER * lists[part].from; slot < CLUSTER * lists[part].to; slot++) {
                TermsMixed.complete(
                        slot, state.grid, state.work, state.forces, stride, state.features | Frame.MEASURED);
            }
        }
    }

    @Override
    public long bytes() {
        long bytes = 0;
        for (int part = 0; part < lists.length; part++) {
            bytes += 4L * (lists[part].firsts.length + lists[part].partners.length) + kernels[part].bytes();
        }
        return bytes;
    }

    private void sumDensities(int part) {
        kernels[part].computeDensities(term, coming);
    }

    private void embed(int part) {
        addSpills(part, 1);
        int[] tags = state.atoms.tags();
        int stride = state.atoms.stride, types = state.grid[Frame.TYPES];
        for (int slot = CLUSTER * lists[part].from; slot < CLUSTER * lists[part].to; slot++) {
            EmbeddingMixed.embed(
                    state.forces[slot],
                    term,
                    tags[Columns.TYPE * stride + slot],
                    types,
                    state.coefficients,
                    state.work,
                    slot,
                    stride);
        }
    }

    /** Adds, in a fixed order, what each part's lists spilled onto this part's atoms. */
    private void addSpills(int part, int columns) {
        for (int source = 0; source < lists.length; source++) {
            addSpill(source, lists[source].to, lists[part], columns);
            addSpill(source, lists[source].to - state.atoms.slots() / CLUSTER, lists[part], columns);
        }
    }

    /** Adds the part of a spill that falls in a range, where the spill's distances count from the cluster {@code origin}. */
    private void addSpill(int source, int origin, ClusterListMixed target, int columns) {
        ClusterListMixed list = lists[source];
        int from = firstAtLeast(list, target.from - origin), to = firstAtLeast(list, target.to - origin);
        float[] forces = state.forces, spill = kernels[source].spill;
        for (int column = 0; column < columns; column++) {
            int into = column * state.atoms.stride + CLUSTER * origin, outOf = column * kernels[source].spillSlots;
            for (int index = from; index < to; index++) {
                for (int atom = 0; atom < CLUSTER; atom++) {
                    forces[into + CLUSTER * list.beyond[index] + atom] += spill[outOf + CLUSTER * index + atom];
                }
            }
        }
    }

    private static int firstAtLeast(ClusterListMixed list, int distance) {
        int found = Arrays.binarySearch(list.beyond, 0, list.beyondCount, distance);
        return found < 0 ? -found - 1 : found;
    }
}
