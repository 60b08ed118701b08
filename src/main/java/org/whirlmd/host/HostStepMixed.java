package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;

import java.util.function.IntConsumer;
import org.whirlmd.dynamics.SumsMixed;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.engine.Setup;
import org.whirlmd.engine.Totals;
import org.whirlmd.model.Atoms;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.SitesMixed;
import org.whirlmd.neighbor.SortedAtoms;

/** The phases of a step on the host, for one load. Each runs on the whole team. */
final class HostStepMixed {
    private final HostStateMixed state;
    private final SortedAtoms atoms;
    private final Team team;
    private final PairPath pairs;
    private final int[] verdicts;
    private final double[] sums;

    // Made once, so that a step allocates nothing.
    private final IntConsumer bin = this::bin, gather = this::gather, build;
    private final IntConsumer force, measuredForce;
    private final IntConsumer continuing, departing, arriving, resting;

    HostStepMixed(Setup setup, Team team, boolean clustered) {
        this.team = team;
        state = new HostStateMixed(setup, clustered);
        atoms = state.atoms;
        PairPath path = clustered ? new ClusterPathMixed(state, team) : new RowPathMixed(state, team, setup);
        pairs = path;
        build = path::build;
        force = part -> path.compute(part, false);
        measuredForce = part -> path.compute(part, true);
        continuing = part -> move(part, false);
        departing = part -> move(part, true);
        arriving = part -> arrive(part, 1);
        resting = part -> arrive(part, 0);
        verdicts = new int[team.parts()];
        sums = new double[Totals.SUMS * team.parts()];
        atoms.stage(setup.job().atoms());
        sortAndList();
    }

    void rebuild() {
        atoms.restage();
        sortAndList();
    }

    /** Forces unless they are current, a kick and a drift. Returns the verdict on the moves. */
    int drift(boolean fromWholeStep) {
        if (!fromWholeStep) {
            team.run(force);
        }
        team.run(fromWholeStep ? departing : continuing);
        int verdict = 0;
        for (int partial : verdicts) {
            verdict |= partial;
        }
        return verdict;
    }

    Totals measure(boolean completeStep) {
        team.run(measuredForce);
        team.run(completeStep ? arriving : resting);
        return Totals.of(index -> sums[index], team.parts());
    }

    void store(Atoms model) {
        atoms.copyTo(model, index -> state.forces[index]);
    }

    private void sortAndList() {
        team.run(bin);
        atoms.order(state.grid, state.clustered ? CLUSTER : 1);
        team.run(gather);
        do {
            team.run(build);
        } while (pairs.growIfNeeded());
    }

    private void bin(int part) {
        atoms.bin(begin(part), begin(part + 1), state.frame, state.grid);
    }

    private void gather(int part) {
        int from = begin(part), to = begin(part + 1);
        atoms.gather(from, to, state.frame);
        for (int slot = from; slot < to; slot++) {
            follow(slot);
            state.sites[state.siteOf(slot) + 3 * state.sitePitch()] = isEmpty(slot) ? HostStateMixed.FAR : 0;
        }
    }

    private void move(int part, boolean fromWholeStep) {
        if (!fromWholeStep) {
            pairs.collect(part, false);
        }
        int from = begin(part), to = begin(part + 1), verdict = 0;
        for (int slot = from; slot < to; slot++) {
            verdict |= moveAtom(slot, fromWholeStep ? 1 : 2);
        }
        verdicts[part] = verdict;
    }

    private int moveAtom(int slot, int halfKicks) {
        if (isEmpty(slot)) {
            return 0;
        }
        advance(slot, halfKicks, 1);
        return follow(slot);
    }

    private void arrive(int part, int halfKicks) {
        pairs.collect(part, true);
        int from = begin(part), to = begin(part + 1);
        for (int slot = from; slot < to && halfKicks > 0; slot++) {
            advance(slot, halfKicks, 0);
        }
        SumsMixed.add(
                from,
                to,
                1,
                atoms.motion(),
                atoms.tags(),
                state.forces,
                state.frame,
                sums,
                part,
                team.parts(),
                atoms.stride);
    }

    private void advance(int slot, int halfKicks, int drifts) {
        float[] forces = state.forces;
        int stride = atoms.stride;
        Verlet.advance(
                slot,
                forces[slot],
                forces[stride + slot],
                forces[2 * stride + slot],
                halfKicks,
                drifts,
                atoms.motion(),
                atoms.tags(),
                state.frame,
                state.grid,
                stride);
    }

    private int follow(int slot) {
        return SitesMixed.follow(
                slot,
                atoms.motion(),
                atoms.anchors,
                state.frame,
                state.grid,
                state.sites,
                state.siteOf(slot),
                state.sitePitch(),
                atoms.stride);
    }

    private boolean isEmpty(int slot) {
        return atoms.tags()[Columns.ORIGIN * atoms.stride + slot] < 0;
    }

    private int begin(int part) {
        return team.begin(part, atoms.slots());
    }
}
