package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;

import org.whirlmd.engine.Level;
import org.whirlmd.neighbor.Columns;

/** Pair forces from SIMD kernels over clusters of four atoms, each pair computed once. */
final class ClusterPathMixed implements PairPath {
    private final HostStateMixed state;
    private final Team team;
    private final ClusterListMixed[] lists;
    private final ClusterKernelMixed[] kernels;

    ClusterPathMixed(HostStateMixed state, Team team) {
        this.state = state;
        this.team = team;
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
    public void compute(int part, Level level) {
        kernels[part].compute(level);
    }

    /** Adds, in a fixed order, what each part's lists spilled onto this part's atoms. */
    @Override
    public void collect(int part, Level level) {
        int columns = level == Level.PER_ATOM ? Columns.FORCES : Columns.ENERGY;
        for (int source = 0; source < lists.length; source++) {
            int spillStart = CLUSTER * lists[source].to;
            addSpill(kernels[source], spillStart, lists[part], columns);
            addSpill(kernels[source], spillStart - state.atoms.slots(), lists[part], columns);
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

    private void addSpill(ClusterKernelMixed source, int spillStart, ClusterListMixed target, int columns) {
        int from = Math.max(CLUSTER * target.from, spillStart);
        int to = Math.min(CLUSTER * target.to, spillStart + source.spillSlots);
        float[] forces = state.forces, spill = source.spill;
        for (int column = 0; column < columns; column++) {
            int into = column * state.atoms.stride, outOf = column * source.spillSlots - spillStart;
            for (int slot = from; slot < to; slot++) {
                forces[into + slot] += spill[outOf + slot];
            }
        }
    }
}
