package org.whirlmd.host;

import static org.whirlmd.host.HostStateMixed.CLUSTER;

import java.util.function.IntConsumer;
import org.whirlmd.dynamics.SumsMixed;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.engine.Ledger;
import org.whirlmd.engine.Level;
import org.whirlmd.engine.Setup;
import org.whirlmd.engine.Totals;
import org.whirlmd.execution.Phase;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.SitesMixed;
import org.whirlmd.neighbor.SortedAtoms;

/** The phases of a step on the host. Each runs on the whole team. */
final class HostStepMixed {
    final HostStateMixed state;
    final Team team;
    private final SortedAtoms atoms;
    private final Ledger ledger;
    private final PairPath pairs;
    private final int[] verdicts;
    private final double[] sums;

    // The phases are made once, so that a step allocates nothing, and take their arguments from the fields below.
    private final IntConsumer bin = this::bin, gather = this::gather, build = this::build;
    private final IntConsumer force = this::force, move = this::move, arrive = this::arrive;
    private Level level = Level.NONE;
    private int halfKicks;

    /** Makes room for this many of the job's atoms. */
    HostStepMixed(Setup setup, Team team, boolean clustered, int room) {
        this.team = team;
        ledger = setup.ledger();
        state = new HostStateMixed(setup, clustered, room);
        atoms = state.atoms;
        pairs = clustered ? new ClusterPathMixed(state, team) : new RowPathMixed(state, team, setup);
        verdicts = new int[team.parts()];
        sums = new double[Totals.SUMS * team.parts()];
    }

    /** Sorts the staged atoms and builds their lists. */
    void sortAndList() {
        long start = System.nanoTime();
        team.run(bin);
        atoms.order(state.grid, state.clustered ? CLUSTER : 1);
        team.run(gather);
        do {
            team.run(build);
        } while (pairs.growIfNeeded());
        ledger.hostBytes = Math.max(ledger.hostBytes, state.bytes() + pairs.bytes());
        ledger.charge(Phase.HOST_LISTS, start);
    }

    /** Forces unless they are current, a kick and a drift. Returns the verdict on the moves. */
    int drift(boolean fromWholeStep) {
        level = Level.NONE;
        halfKicks = fromWholeStep ? 1 : 2;
        long start = fromWholeStep ? System.nanoTime() : computeForces();
        team.run(move);
        ledger.charge(Phase.HOST_INTEGRATION, start);
        int verdict = 0;
        for (int partial : verdicts) {
            verdict |= partial;
        }
        return verdict;
    }

    Totals measure(boolean completeStep, Level wanted) {
        level = wanted;
        halfKicks = completeStep ? 1 : 0;
        long start = computeForces();
        team.run(arrive);
        ledger.charge(Phase.HOST_INTEGRATION, start);
        return Totals.of(index -> sums[index], team.parts());
    }

    /** Brings a slot's site up to date, and returns the verdict on its move. */
    int follow(int slot) {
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

    private long computeForces() {
        long start = System.nanoTime();
        team.run(force);
        return ledger.charge(Phase.HOST_FORCES, start);
    }

    private void bin(int part) {
        atoms.bin(begin(part), begin(part + 1), state.frame, state.grid);
    }

    private void gather(int part) {
        int from = begin(part), to = begin(part + 1);
        atoms.gather(from, to, state.frame);
        for (int slot = from; slot < to; slot++) {
            follow(slot);
            boolean empty = atoms.tags()[Columns.ORIGIN * atoms.stride + slot] < 0;
            state.sites[state.siteOf(slot) + 3 * state.sitePitch()] = empty ? HostStateMixed.FAR : 0;
        }
    }

    private void build(int part) {
        pairs.build(part);
    }

    private void force(int part) {
        pairs.compute(part, level);
    }

    private void move(int part) {
        if (halfKicks == 2) {
            pairs.collect(part, level);
        }
        int from = begin(part), to = begin(part + 1), verdict = 0;
        for (int slot = from; slot < to; slot++) {
            advance(slot, 1);
        }
        for (int slot = from; slot < to; slot++) {
            verdict |= atoms.owns(slot) ? follow(slot) : 0;
        }
        verdicts[part] = verdict;
    }

    private void arrive(int part) {
        pairs.collect(part, level);
        int from = begin(part), to = begin(part + 1);
        for (int slot = from; slot < to && halfKicks > 0; slot++) {
            advance(slot, 0);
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

    private void advance(int slot, int drifts) {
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

    private int begin(int part) {
        return team.begin(part, atoms.slots());
    }
}
