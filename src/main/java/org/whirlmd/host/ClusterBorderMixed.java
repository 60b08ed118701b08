package org.whirlmd.host;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.whirlmd.engine.Level;

/**
 * The pairs between a brick's atoms and its ghosts. Their sums stay apart from those of the interior until both are
 * complete, so no bit depends on how much of the interior was computed before the ghosts came.
 */
final class ClusterBorderMixed {
    private final HostStateMixed state;
    private final BrickMixed brick;
    private final Team team;
    private final ClusterListMixed[] lists;
    private final ClusterKernelMixed[] kernels;

    /** Made once, so that a step allocates nothing. */
    private final IntConsumer finish = this::finish;

    ClusterBorderMixed(HostStateMixed state, BrickMixed brick, Team team) {
        this.state = state;
        this.brick = brick;
        this.team = team;
        lists = new ClusterListMixed[team.parts()];
        kernels = new ClusterKernelMixed[team.parts()];
        Arrays.setAll(lists, _ -> new ClusterListMixed(state, true));
        Arrays.setAll(kernels, part -> new ClusterKernelMixed(state, lists[part]));
    }

    void build(int part, int fromCluster, int toCluster) {
        lists[part].build(fromCluster, toCluster);
        kernels[part].fit();
    }

    /** Runs a pass that has so many columns, and begins to send the ghosts' sums to their owners. */
    void compute(int term, Level level, int columns) {
        for (ClusterKernelMixed kernel : kernels) {
            kernel.begin(term, level);
        }
        team.run(finish);
        for (int column = 0, stride = state.atoms.stride; column < columns; column++) {
            Arrays.fill(state.forces, column * stride + state.steppedSlots(), column * stride + state.atoms.slots(), 0);
        }
        for (int part = 0; part < lists.length; part++) {
            kernels[part].addSpill(0, lists[part].beyond, 0, lists[part].beyondCount, lists[part].origin);
        }
        brick.beginReverse(state.forces, columns);
    }

    /** Adds the sums of a part's own atoms to those of the interior. */
    void collect(int part) {
        kernels[part].addSpill(lists[part].beyondCount, lists[part].bordering, 0, lists[part].size(), 0);
    }

    long bytes(int part) {
        return lists[part].bytes() + kernels[part].bytes();
    }

    private void finish(int part) {
        kernels[part].finish();
    }
}
