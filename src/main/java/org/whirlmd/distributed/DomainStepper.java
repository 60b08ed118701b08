package org.whirlmd.distributed;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Reduction;
import org.whirlmd.dynamics.program.Arithmetic;
import org.whirlmd.dynamics.program.Op;
import org.whirlmd.dynamics.program.Stage;
import org.whirlmd.engine.Agenda;
import org.whirlmd.engine.Arrival;
import org.whirlmd.engine.BrickSide;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Parcel;
import org.whirlmd.engine.Setup;
import org.whirlmd.engine.Span;
import org.whirlmd.engine.Stepper;
import org.whirlmd.execution.Decomposition;
import org.whirlmd.execution.Phase;
import org.whirlmd.model.Deal;
import org.whirlmd.model.Shares;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Verdict;

/**
 * One process's part in running a job on several. Each has the same program and the same frame, and runs every stage on
 * the atoms of its brick. After a stage that sums or moves atoms they agree on the sums and on the verdict, so all
 * rebuild, stall and fail together. Every method but {@link #close} is a collective.
 */
final class DomainStepper implements Stepper {
    private static final int GHOSTS_TAG = 101, TABLES_TAG = 102;

    private final BrickSide side;
    private final Domains domains;
    private final Communicator world;
    private final Cargo cargo = new Cargo();
    private final Post post;
    private final Border border;
    private final Halves halves;

    /** Tables cross while a back end's ghosts may be on their way, so each has its own. */
    private final Courier courier, tableCourier;

    private final WorldPeers peers;
    private final Consensus consensus;
    private final Tables tables;
    private final Agenda leg = new Agenda(2);

    /** The positions of ghosts that the back end has yet to take, and those of the exports. */
    private final Parcel arriving = new Parcel(), leaving = new Parcel();

    private final Flight flight = new Flight();
    private Span exports = Span.EMPTY, ghosts = Span.EMPTY;
    private final Foresight foresight = new Foresight();
    private @Nullable Residents residents;
    private @Nullable Territory territory;
    private int verdict;

    /** The step of the last stage, or the job's first. */
    private long step;

    DomainStepper(BrickSide side, Domains domains, Communicator world) {
        this.side = side;
        this.domains = domains;
        this.world = world;
        post = new Post(world);
        halves = new Halves(world.rank(), world.size());
        border = new Border(world, halves);
        courier = new Courier(world, border, GHOSTS_TAG);
        peers = new WorldPeers(world, courier, halves);
        consensus = new Consensus(world);
        tableCourier = new Courier(world, border, TABLES_TAG);
        tables = new Tables(side, tableCourier);
    }

    @Override
    public void load(Setup next) {
        requireSameEverywhere(next);
        if (residents == null || !setup().program().equals(next.program())) {
            step = next.job().firstStep();
            foresight.relax();
        }
        world.meter().setListener(next.ledger()::sent);
        halves.use(side.halvesPairs(next, peers), next.linked());
        territory = null;
        double depth = Territory.pairDepth(next, side.ghostHops(next));
        do {
            foreseeing(() -> {
                residents = new Residents(
                        next,
                        domains,
                        Math.max(depth, domains.settings().ghostCutoff()) + foresight.margin(next, step));
                post.serve(residents);
                tables.serve(next.program());
                territory = new Territory(residents, depth, domains, world, cargo, post, border);
                settle();
            });
        } while (stalled());
    }

    @Override
    public WhirlException fault(Setup loaded) {
        return residents().fault(consensus.reporter);
    }

    @Override
    public void perform(Agenda agenda, int count) {
        verdict |= territory().isOutdated() ? Verdict.STALE : 0;
        boolean agreed = true;
        for (int rest = agenda.size() - count; agenda.size() > rest && !stalled(); ) {
            Stage stage = agenda.stage(0);
            // Only forces can begin before the vote, and only if this process does not know that it will be against
            // them.
            boolean hopeful = stage.computesForces() && verdict == 0 && !side.stale() && !side.stalled();
            if (!hopeful && !flight.await()) {
                continue;
            }
            step = agenda.step(0);
            if (stage.kind() == Stage.Kind.GLOBAL) {
                Arithmetic.run(stage.from(), stage.to(), setup().program().code, setup().frame(), step);
                agenda.done(1);
                continue;
            }
            if (stage.computesForces() && (verdict & Verdict.STALE) != 0) {
                relist();
                if (stalled()) {
                    return;
                }
            }
            boolean fuses = stage.computesForces()
                    && agenda.size() - rest > 1
                    && agenda.stage(1).kind() == Stage.Kind.ATOMS;
            agreed = runLeg(agenda, fuses ? 2 : 1);
        }
        if (!agreed) {
            flight.begin(Stage.FORCES);
        }
        flight.await();
    }

    @Override
    public void evaluate(double[] positions, Agenda agenda) {
        throw new WhirlException("A force evaluator cannot be shared among several processes");
    }

    @Override
    public void storeForces(double[] forces) {
        throw new IllegalStateException("Nothing has been evaluated");
    }

    @Override
    public void relist() {
        foreseeing(() -> {
            if (territory().mustSettle(step) || !follow()) {
                side.release(cargo);
                settle();
            }
        });
    }

    @Override
    public boolean stalled() {
        return (verdict & Verdict.TROUBLE) != 0;
    }

    @Override
    public void store() {
        side.store();
        residents().sendHome();
    }

    @Override
    public void storeShares(Shares shares) {
        side.storeShares(shares);
        residents().homes.deliverShares(shares);
    }

    @Override
    public Deal.Dealer dealer() {
        return domains;
    }

    @Override
    public String description() {
        List<Integer> grid = domains.bricks(setup().job().box()).grid();
        return world.size() + " processes in a grid of " + grid.get(0) + " by " + grid.get(1) + " by " + grid.get(2)
                + ", " + side.description();
    }

    @Override
    public int threads() {
        return side.threads();
    }

    @Override
    public void close() {
        try (side;
                post;
                courier;
                tableCourier;
                peers) {
            residents = null;
            territory = null;
        }
    }

    /** Runs the stages up to the next at which the processes may have to meet, and returns whether they did. */
    private boolean runLeg(Agenda agenda, int stages) {
        Stage last = agenda.stage(stages - 1);

        side.exchange(
                flight,
                leg.copy(agenda, stages),
                leaving.address(last.moves() ? exports : Span.EMPTY, Parcel.POSITIONS));
        if (agenda.stage(0).computesForces() && verdict != 0) {
            // The vote has come in, and called the forces off.
            return true;
        }
        agenda.done(stages);
        arriving.address(last.moves() ? ghosts : Span.EMPTY, Parcel.POSITIONS);
        long start = System.nanoTime();
        if ((last.opcodes() & Op.TABLES) != 0) {
            tables.after(last);
        }
        setup().ledger().charge(Phase.MESSAGES, start);
        boolean meets = last.moves() || last.sums() > 0;
        if (meets) {
            flight.begin(last);
        }
        return meets;
    }

    /** Stalls if an atom comes that a process does not know. Where planes have moved, that is no fault of the margin. */
    private void foreseeing(Runnable settling) {
        Decomposition before = domains.settings();
        boolean outdated = territory != null && territory.isOutdated();
        try {
            settling.run();
        } catch (Unforeseen _) {
            verdict |= Verdict.TROUBLE;
            if (!outdated && before.equals(domains.settings())) {
                foresight.missed(step);
            }
        } finally {
            world.meter().stop();
        }
    }

    private void settle() {
        long start = System.nanoTime();
        territory().settle(step);
        admit(start);
        settleTables();
    }

    /** Builds the lists anew on the same chart, and returns whether that was enough on every process. */
    private boolean follow() {
        if (!side.sift(cargo)) {
            side.release(cargo);
        }
        long start = System.nanoTime();
        territory().follow();
        // Meeting before the lists are built, where that is possible, lets the first process that has them begin its
        // forces.
        boolean whole = cargo.isWhole(), enough = whole && territory().confirm(true);
        admit(start);
        if (!whole) {
            start = System.nanoTime();
            enough = territory().confirm(side.isSettled());
            setup().ledger().charge(Phase.MIGRATION, start);
        }
        settleTables();
        return enough;
    }

    private void settleTables() {
        long start = System.nanoTime();
        tables.settle(residents().owned);
        setup().ledger().charge(Phase.MIGRATION, start);
    }

    /** Gives the back end the cargo, whose settling began at a time. */
    private void admit(long start) {
        halves.tell(courier, cargo.count() - cargo.owned());
        setup().ledger().charge(Phase.MIGRATION, start);
        side.admit(setup(), cargo, peers);
        residents().settled();
        exports = side.sendsPositions() ? Span.EMPTY : Span.of(0, cargo.exports());
        ghosts = side.sendsPositions() ? Span.EMPTY : Span.of(cargo.exports(), cargo.borderLength());
        arriving.address(Span.EMPTY, Parcel.POSITIONS);
        verdict = 0;
    }

    /** Processes that differed in any of these would wait for each other for ever, or give nonsense. */
    private void requireSameEverywhere(Setup next) {
        long hash = Objects.hash(
                next.population(),
                next.execution().backend().name(),
                next.execution().split(),
                next.siteBits(),
                next.features(),
                next.program().fingerprint(),
                Arrays.hashCode(next.frame()),
                domains.settings());
        long[] extremes = {hash, -hash};
        world.allReduce(extremes, extremes.length, Reduction.MAX);
        if (extremes[0] != -extremes[1]) {
            throw new WhirlException("The processes were given different runs: they must have the same atoms, box,"
                    + " potentials, fixes, decomposition, kind of back end, split, precision and skin");
        }
    }

    private Setup setup() {
        return residents().setup;
    }

    private Residents residents() {
        return Objects.requireNonNull(residents);
    }

    private Territory territory() {
        return Objects.requireNonNull(territory);
    }

    /** The vote and the sums after a stage, and the positions if it moved atoms. */
    private final class Flight implements Arrival {
        private @Nullable Stage after;

        void begin(Stage stage) {
            long start = System.nanoTime();
            after = stage;
            consensus.begin(stage, setup().frame(), side.stale(), side.stalled());
            if (stage.moves() && !side.sendsPositions()) {
                courier.beginForward(MemorySegment.ofArray(leaving.values()), Parcel.POSITIONS * Double.BYTES);
            }
            setup().ledger().charge(Phase.MESSAGES, start);
        }

        @Override
        public boolean isDone() {
            boolean voted = consensus.isDone();
            return courier.isDone() && voted;
        }

        @Override
        public boolean await() {
            Stage stage = after;
            if (stage == null) {
                return true;
            }
            long start = System.nanoTime();
            after = null;
            verdict |= consensus.finish(stage, setup().frame());
            courier.await();
            if (stage.moves() && !side.sendsPositions()) {
                courier.finish(MemorySegment.ofArray(arriving.values()));
            }
            setup().ledger().charge(Phase.MESSAGES, start);
            return verdict == 0;
        }

        @Override
        public Parcel parcel() {
            return arriving;
        }
    }
}
