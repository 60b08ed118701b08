package org.whirlmd.host;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.engine.Agenda;
import org.whirlmd.engine.Arrival;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.HostSide;
import org.whirlmd.engine.Ledger;
import org.whirlmd.engine.Parcel;
import org.whirlmd.engine.Setup;
import org.whirlmd.force.Kernels;
import org.whirlmd.model.Shares;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Geometry;
import org.whirlmd.neighbor.Peers;
import org.whirlmd.neighbor.Verdict;

/** The host back end: chooses threads and pair loops for each load, and runs its steps. */
final class HostStepperMixed implements HostSide {
    static final boolean HAS_VECTOR_API = ModuleLayer.boot()
            .findModule("jdk.incubator.vector")
            .map(HostStepperMixed.class.getModule()::addReads)
            .isPresent();

    /** With fewer atoms, a thread spends longer meeting the others than working. */
    private static final int ATOMS_PER_THREAD = 200;
    /** Likewise with less work in a step, counted in list entries. */
    private static final int ENTRIES_PER_THREAD = 20_000;
    /** With fewer neighbours, nearly all lanes of a cluster pair are out of range. */
    private static final double CLUSTER_NEIGHBORS = 0.5;
    /** Vector code crawls until it is compiled, which costs about as much as this many list entries without it. */
    private static final double CLUSTER_ENTRIES = 2e8;

    /** An atom with a per-atom list costs as much as this many entries besides, mostly in searching its cells. */
    private static final int ENTRIES_PER_ATOM = 25;
    /** Building per-atom lists takes as long as this many steps over them. */
    private static final int BUILD_STEPS = 8;

    private final int threads;
    private final PathRule rule;
    private Team team = new Team(1);
    private @Nullable HostStepMixed step;
    private String description = "";
    private double entriesSoFar;
    private int loads;
    private int verdict;
    private @Nullable ShareMixed share;
    private @Nullable BrickMixed brick;

    /** What the processes have agreed on for the job that is loaded; see {@link #halvesPairs}. */
    private boolean bricksUseClusters;

    private Ledger ledger = new Ledger();

    HostStepperMixed(int threads, PathRule rule) {
        this.threads = threads;
        this.rule = rule;
    }

    @Override
    public void load(Setup setup) {
        share = null;
        brick = null;
        HostStepMixed fresh = prepare(
                setup,
                setup.job().atoms().count(),
                Optional.empty(),
                false,
                choosesClusters(setup, setup.job().atoms().count()));
        setup.stage(fresh.state.atoms);
        fresh.sortAndList();
        ledger.rebuilds++;
        verdict = 0;
    }

    @Override
    public void adopt(Setup setup, Parcel atoms, int firstOwned, Optional<Vec3> extent) {
        int count = atoms.span().count();
        brick = null;
        if (share == null || !share.setup.equals(setup) || !share.suits(count)) {
            int room = Math.min(setup.origins(), count + count / 4);
            share = new ShareMixed(setup, prepare(setup, room, extent, true, choosesClusters(setup, room)), room);
        }
        share.adopt(atoms, firstOwned);
        verdict = 0;
    }

    @Override
    public int ghostHops(Setup setup) {
        return (setup.features() & Kernels.BONDS) == 0 ? 1 : 2;
    }

    @Override
    public boolean halvesPairs(Setup setup, Peers peers) {
        double[] sums = {
            allowsClusters(setup) && setup.geometry().copyBits() == 0 ? 0 : 1,
            countWork(setup, setup.population() / peers.count())
        };
        peers.sum(sums, sums.length);
        bricksUseClusters = sums[0] == 0 && repaysClusters(sums[1] / peers.count());
        return bricksUseClusters;
    }

    @Override
    public void admit(Setup setup, Cargo cargo, Peers peers) {
        if (brick == null || !brick.setup.equals(setup) || !brick.suits(cargo)) {
            share = null;
            brick = new BrickMixed(setup, cargo, peers);
            prepare(setup, brick.room, Optional.of(brick.extent), true, bricksUseClusters);
        }
        brick.admit(cargo, Objects.requireNonNull(step));
        ledger.rebuilds++;
        verdict = 0;
    }

    @Override
    public void release(Cargo cargo) {
        cargo.take(Objects.requireNonNull(step).state.atoms);
    }

    @Override
    public boolean sendsPositions() {
        return true;
    }

    @Override
    public void exchange(Parcel in, Agenda agenda, Parcel out) {
        boolean moves = agenda.size() > 0 && agenda.stage(agenda.size() - 1).moves();
        perform(agenda, agenda.size());
        if (moves && agenda.size() == 0) {
            Objects.requireNonNull(brick).sendSites();
        }
    }

    @Override
    public void exchange(Arrival in, Agenda agenda, Parcel out) {
        if (agenda.size() > 0 && agenda.stage(0).computesForces()) {
            Objects.requireNonNull(brick).expect(in);
            exchange(in.parcel(), agenda, out);
        } else {
            HostSide.super.exchange(in, agenda, out);
        }
    }

    @Override
    public void pack(Parcel parcel) {
        Objects.requireNonNull(share).pack(parcel);
    }

    @Override
    public void packForces(Parcel parcel) {
        Objects.requireNonNull(share).packForces(parcel);
    }

    @Override
    public void unpack(Parcel parcel) {
        Objects.requireNonNull(share).unpack(parcel);
    }

    @Override
    public void unpackGhosts(Parcel parcel, int[] border) {
        Objects.requireNonNull(share).unpackGhosts(parcel, border);
    }

    @Override
    public void packExports(Parcel parcel, int[] border) {
        Objects.requireNonNull(share).packExports(parcel, border);
    }

    @Override
    public void perform(Agenda agenda, int count) {
        for (int done = 0; done < count && !stalled(); done++) {
            Stage stage = agenda.stage(0);
            HostStepMixed loaded = stage.computesForces() ? listed() : Objects.requireNonNull(step);
            int outcome = loaded.perform(stage, agenda.step(0));
            if (outcome == HostStepMixed.CALLED_OFF) {
                return;
            }
            verdict |= outcome;
            agenda.done(1);
        }
    }

    @Override
    public void evaluate(double[] positions, Agenda agenda) {
        HostStepMixed loaded = listed();
        verdict |= loaded.place(positions);
        if (verdict == 0) {
            perform(agenda, agenda.size());
        }
    }

    @Override
    public void storeForces(double[] forces) {
        Objects.requireNonNull(step).storeForces(forces);
    }

    @Override
    public void relist() {
        verdict |= Verdict.STALE;
        listed();
    }

    @Override
    public boolean stale() {
        return (verdict & Verdict.STALE) != 0;
    }

    @Override
    public boolean stalled() {
        return (verdict & Verdict.TROUBLE) != 0;
    }

    @Override
    public void store() {
        HostStepMixed loaded = Objects.requireNonNull(step);
        loaded.setup.store(loaded.state.atoms, index -> loaded.state.forces[index]);
    }

    @Override
    public void storeShares(Shares shares) {
        HostStepMixed loaded = Objects.requireNonNull(step);
        loaded.apportion();
        loaded.setup.storeShares(loaded.state.atoms, index -> loaded.state.forces[index], shares);
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public int threads() {
        return team.parts();
    }

    @Override
    public void close() {
        team.close();
        step = null;
        share = null;
        brick = null;
    }

    /** Chooses threads, and makes room for this many of a job's atoms. */
    private HostStepMixed prepare(Setup setup, int room, Optional<Vec3> extent, boolean hasHalo, boolean clustered) {
        double busy = rule == PathRule.BY_COST ? entries(setup, room) / ENTRIES_PER_THREAD : threads;
        int parts = Math.clamp(Math.min(room / ATOMS_PER_THREAD, (long) busy), 1, threads);
        if (parts != team.parts()) {
            team.close();
            team = new Team(parts);
        }
        ledger = setup.ledger();
        description = parts
                + (parts == 1 ? " thread, " : " threads, ")
                + (clustered ? LanesMixed.REAL.vectorBitSize() + "-bit cluster kernels" : "per-atom kernels");
        Queue<HostStateMixed.Storage> spare = new ArrayDeque<>();
        if (step != null) {
            spare.add(new HostStateMixed.Storage(step.state.atoms, step.state.sites, step.state.forces));
        }
        step = null; // Frees the last lists before the next are made.
        step = new HostStepMixed(
                setup, team, new HostStateMixed(setup, clustered, hasHalo, brick, room, extent, spare));
        return step;
    }

    /** The step, with lists that are up to date. */
    private HostStepMixed listed() {
        HostStepMixed loaded = Objects.requireNonNull(step);
        if (stale()) {
            loaded.state.atoms.restage();
            loaded.sortAndList();
            verdict &= ~Verdict.STALE;
            ledger.rebuilds++;
        }
        return loaded;
    }

    private boolean choosesClusters(Setup setup, int atoms) {
        return repaysClusters(countWork(setup, atoms)) && allowsClusters(setup);
    }

    /** Adds a load's list entries, over all its steps, to those of the earlier loads, and returns the total. */
    private double countWork(Setup setup, int atoms) {
        // The more runs a script has had, the more are likely to follow.
        double total =
                entriesSoFar + entries(setup, atoms) * (setup.job().steps() + BUILD_STEPS) * Math.sqrt(loads + 1);
        if (!setup.ledger().verifies) {
            entriesSoFar = total;
            loads++;
        }
        return total;
    }

    /** The work of a step. */
    private static double entries(Setup setup, int atoms) {
        return atoms
                * (setup.geometry().expectedNeighbors() + ENTRIES_PER_ATOM)
                * setup.job().pairs().cost();
    }

    private boolean allowsClusters(Setup setup) {
        Geometry geometry = setup.geometry();
        boolean possible = (setup.features() & Kernels.BONDS) == 0;
        boolean wanted = rule == PathRule.CLUSTERS
                || (rule == PathRule.BY_COST && geometry.expectedNeighbors() >= CLUSTER_NEIGHBORS);
        return possible && wanted && HAS_VECTOR_API && hasLanes();
    }

    private boolean repaysClusters(double entries) {
        return rule == PathRule.CLUSTERS || entries >= CLUSTER_ENTRIES;
    }

    private static boolean hasLanes() {
        return LanesMixed.LANES >= HostStateMixed.CLUSTER;
    }
}
