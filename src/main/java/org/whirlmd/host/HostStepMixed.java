package org.whirlmd.host;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.whirlmd.dynamics.program.Arithmetic;
import org.whirlmd.dynamics.program.Op;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.dynamics.program.TileMixed;
import org.whirlmd.engine.Ledger;
import org.whirlmd.engine.Level;
import org.whirlmd.engine.Setup;
import org.whirlmd.execution.Phase;
import org.whirlmd.neighbor.Columns;
import org.whirlmd.neighbor.Deformation;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.SortedAtoms;

/** The stages of a step on the host. Each phase runs on the whole team. */
final class HostStepMixed {
    /** In place of a verdict, for forces that the processes' vote has called off. */
    static final int CALLED_OFF = -1;

    final Setup setup;
    final HostStateMixed state;
    final Team team;
    private final SortedAtoms atoms;
    private final Ledger ledger;
    private final PairPath pairs;
    private final HostAddend[] addends;
    private final int[] verdicts;
    private final TileMixed[] tiles;
    private final FollowerMixed[] followers;

    // The phases are made once, so that a step allocates nothing, and take their arguments from the fields below.
    private final IntConsumer bin = this::bin, gather = this::gather, build = this::build;
    private final IntConsumer collect = this::collect, pass = this::pass;
    private Level level = Level.NONE;
    /** Collecting forces is left to the next phase over the atoms, which saves the threads a meeting. */
    private boolean uncollected;

    private Stage stage = Stage.FORCES;
    private long step;

    HostStepMixed(Setup setup, Team team, HostStateMixed state) {
        this.setup = setup;
        this.team = team;
        ledger = setup.ledger();
        this.state = state;
        atoms = state.atoms;
        pairs = state.clustered ? new ClusterPathMixed(state, team) : new RowPathMixed(state, team, setup);
        addends = setup.job().field().addends().stream()
                .filter(_ -> state.followsBonds())
                .map(addend -> HostAddendsMixed.open(addend, setup, state, team))
                .toArray(HostAddend[]::new);
        verdicts = new int[team.parts()];
        followers = new FollowerMixed[team.parts()];
        Arrays.setAll(followers, _ -> new FollowerMixed(state));
        tiles = new TileMixed[team.parts()];
        Arrays.setAll(tiles, _ -> new TileMixed(setup.program(), state.frame, atoms, state.forces));
    }

    /** Sorts the staged atoms and builds their lists. */
    void sortAndList() {
        long start = System.nanoTime();
        Deformation.listed(state.frame);
        team.run(bin);
        state.order();
        team.run(gather);
        do {
            team.run(build);
        } while (pairs.growIfNeeded());
        long bytes = state.bytes()
                + pairs.bytes()
                + (long) Double.BYTES * setup.program().store().length;
        for (HostAddend addend : addends) {
            addend.sorted();
            bytes += addend.bytes();
        }
        ledger.hostBytes = Math.max(ledger.hostBytes, bytes);
        ledger.charge(Phase.HOST_LISTS, start);
    }

    /** Runs a stage, and returns the verdict on the moves that it made. */
    int perform(Stage next, long stepNumber) {
        long start = System.nanoTime();
        stage = next;
        step = stepNumber;
        int verdict = 0;
        switch (next.kind()) {
            case FORCES -> verdict = computeForces(Level.NONE);
            // A pair across a cut must be booked half to each side.
            case MEASURED_FORCES -> verdict = computeForces(state.hasHalo ? Level.PER_ATOM : Level.TOTAL);
            case GLOBAL -> Arithmetic.run(next.from(), next.to(), setup.program().code, state.frame, stepNumber);
            case ATOMS -> verdict = runPasses();
        }
        ledger.charge(next.computesForces() ? Phase.HOST_FORCES : Phase.HOST_INTEGRATION, start);
        return verdict;
    }

    /** Makes each atom's energy and virial its own share, and keeps the forces, to which fixes may have added. */
    void apportion() {
        if (level != Level.PER_ATOM) {
            float[] forces = Arrays.copyOf(state.forces, Columns.ENERGY * atoms.stride);
            computeForces(Level.PER_ATOM);
            collectNow();
            System.arraycopy(forces, 0, state.forces, 0, forces.length);
        }
    }

    /** Moves the atoms, a halo's too, to positions in the model's order. Returns the verdict on those moves. */
    int place(double[] positions) {
        team.run(part -> {
            int verdict = 0;
            for (int slot = begin(part), end = begin(part + 1); slot < end; slot++) {
                verdict |= atoms.place(slot, positions) ? state.follow(slot) : 0;
            }
            verdicts[part] = verdict;
        });
        return joinedVerdict();
    }

    /** Writes the owned atoms' forces in the model's order. */
    void storeForces(double[] forces) {
        team.run(part -> atoms.copyColumns(begin(part), begin(part + 1), index -> state.forces[index], 0, 3, forces));
    }

    private int computeForces(Level wanted) {
        level = wanted;
        uncollected = pairs.compute(level);
        if (!uncollected) {
            return CALLED_OFF;
        }
        for (HostAddend addend : addends) {
            collectNow();
            addend.add(level != Level.NONE, step);
        }
        return 0;
    }

    /** Finishes the force columns, unless that has been done. */
    void collectNow() {
        if (uncollected) {
            team.run(collect);
            uncollected = false;
        }
    }

    private int runPasses() {
        if ((stage.opcodes() & Op.CLUSTERS) != 0) {
            // A cluster may have atoms in several threads' parts.
            collectNow();
        }
        team.run(pass);
        uncollected = false;
        for (int sum = 0; sum < stage.sums(); sum++) {
            double total = Arithmetic.neutral(stage.greatest(sum));
            for (TileMixed tile : tiles) {
                total = Arithmetic.combine(total, tile.sums[sum], stage.greatest(sum));
            }
            state.frame[Frame.SUMS + sum] = total;
        }
        return joinedVerdict();
    }

    private int joinedVerdict() {
        int verdict = 0;
        for (int partial : verdicts) {
            verdict |= partial;
        }
        return verdict;
    }

    private void bin(int part) {
        state.bin(begin(part), begin(part + 1));
    }

    private void gather(int part) {
        int from = begin(part), to = begin(part + 1);
        atoms.gather(from, to, state.frame);
        followers[part].begin(from, to);
        state.link(from, to);
    }

    private void build(int part) {
        pairs.build(part);
    }

    private void collect(int part) {
        pairs.collect(part, level);
    }

    private void pass(int part) {
        if (uncollected) {
            collect(part);
        }
        TileMixed tile = tiles[part];
        int verdict = 0;
        for (int sum = 0; sum < stage.sums(); sum++) {
            tile.sums[sum] = Arithmetic.neutral(stage.greatest(sum));
        }
        // A brick may have fewer slots than the job has rows.
        int rows = state.brick == null ? -1 : setup.program().rows(stage),
                slots = rows < 0 ? state.steppedSlots() : rows;
        for (int first = team.begin(part, slots), last = team.begin(part + 1, slots);
                first < last;
                first += TileMixed.SIZE) {
            int end = Math.min(last, first + TileMixed.SIZE);
            tile.run(stage, step, first, end, slots);
            verdict |= stage.moves() ? followers[part].follow(first, end) : 0;
        }
        verdicts[part] = verdict;
    }

    private int begin(int part) {
        return team.begin(part, atoms.slots());
    }
}
