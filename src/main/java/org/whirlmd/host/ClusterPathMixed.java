package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.whirlmd.engine.Level;
import org.whirlmd.force.EmbeddingMixed;
import org.whirlmd.force.Kernels;
import org.whirlmd.force.TermsMixed;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Frame;

/** Pair forces from SIMD kernels over clusters of four atoms, each pair computed once. */
final class ClusterPathMixed implements PairPath {
    /** How many clusters are computed between two looks at the messages: a few microseconds' worth. */
    private static final int PIECE = 64;

    private final HostStateMixed state;
    private final Team team;
    private final ClusterListMixed[] lists;
    private final ClusterKernelMixed[] kernels;
    private final @Nullable ClusterBorderMixed border;
    // The phases are made once, so that a step allocates nothing.
    private final IntConsumer finish = this::finish, embed = this::embed;
    private final IntPredicate advance = this::advance;
    private int term;
    private boolean hasComputed;

    ClusterPathMixed(HostStateMixed state, Team team) {
        this.state = state;
        this.team = team;
        state.reserveWork(0, 0, state.features);
        border = state.brick == null ? null : new ClusterBorderMixed(state, state.brick, team);
        lists = new ClusterListMixed[team.parts()];
        kernels = new ClusterKernelMixed[team.parts()];
        for (int part = 0; part < team.parts(); part++) {
            lists[part] = new ClusterListMixed(state, false);
            kernels[part] = new ClusterKernelMixed(state, lists[part]);
        }
    }

    @Override
    public void build(int part) {
        int slots = state.steppedSlots();
        lists[part].build(team.begin(part, slots) / CLUSTER, team.begin(part + 1, slots) / CLUSTER);
        kernels[part].fit();
        if (border != null) {
            border.build(part, lists[part].from, lists[part].to);
        }
    }

    @Override
    public boolean compute(Level level) {
        if (!hasComputed && kernels[0].claimsRehearsal()) {
            team.run(part -> kernels[part].rehearse());
        }
        hasComputed = true;
        for (term = 0; term < Kernels.embeddings(state.features); term++) {
            if (!runPass(term, level, 1)) {
                return false;
            }
            team.run(embed);
            state.forwardSlopes(term);
        }
        return runPass(ClusterKernelMixed.FORCES, level, state.columns(level));
    }

    @Override
    public void collect(int part, Level level) {
        addSpills(part);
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
            bytes += lists[part].bytes() + kernels[part].bytes() + (border == null ? 0 : border.bytes(part));
        }
        return bytes;
    }

    /** In a brick, the interior fills the time in which ghosts come, and then that in which their sums go back. */
    private boolean runPass(int ofTerm, Level level, int columns) {
        for (ClusterKernelMixed kernel : kernels) {
            kernel.begin(ofTerm, level);
        }
        BrickMixed brick = state.brick;
        if (brick == null || border == null) {
            team.run(finish);
            return true;
        }
        if (!brick.receive(advance)) {
            for (ClusterKernelMixed kernel : kernels) {
                kernel.abandon();
            }
            return false;
        }
        border.compute(ofTerm, level, columns);
        brick.workWhileWaiting(advance);
        team.run(finish);
        brick.finishReverse(state.forces, columns);
        return true;
    }

    private boolean advance(int part) {
        return kernels[part].advance(PIECE);
    }

    private void finish(int part) {
        kernels[part].finish();
    }

    private void embed(int part) {
        addSpills(part);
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
    private void addSpills(int part) {
        for (int source = 0; source < lists.length; source++) {
            addSpill(source, lists[source].to, lists[part]);
            addSpill(source, lists[source].to - state.steppedSlots() / CLUSTER, lists[part]);
        }
        if (border != null) {
            border.collect(part);
        }
    }

    /** Adds the part of a spill that falls in a range, where the spill's distances count from the cluster {@code origin}. */
    private void addSpill(int source, int origin, ClusterListMixed target) {
        ClusterListMixed list = lists[source];
        int from = firstAtLeast(list, target.from - origin), to = firstAtLeast(list, target.to - origin);
        kernels[source].addSpill(0, list.beyond, from, to, origin);
    }

    private static int firstAtLeast(ClusterListMixed list, int distance) {
        int found = Arrays.binarySearch(list.beyond, 0, list.beyondCount, distance);
        return found < 0 ? -found - 1 : found;
    }
}
