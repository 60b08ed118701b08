package org.whirlmd.distributed;

import java.util.Arrays;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Reduction;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Chart;
import org.whirlmd.engine.Setup;
import org.whirlmd.execution.Decomposition;
import org.whirlmd.execution.Decomposition.Balancing;
import org.whirlmd.execution.Traffic;
import org.whirlmd.model.Vec3;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Geometry;

/**
 * One load of a job on the bricks. Before each list build it decides which atoms a process owns, and which are its ghosts.
 * Mostly it can {@link #follow} the chart that it has, which a back end may apply to atoms that it keeps.
 */
final class Territory {
    /** The factor by which the reach grows while a bonded partner is beyond it. */
    private static final double WIDENING = 1.2;

    /** Atoms may get this much further from their leaders than any was before the chart must change. */
    private static final double LEEWAY = 1.1;

    /** In {@link #extremes}, after how far atoms are from their leaders: 1 if an atom is bound for no neighbour. */
    private static final int STRAYS = 3;

    private final Setup setup;
    private final Domains domains;
    private final Communicator world;
    private final Cargo cargo;
    private final Post post;
    private final Border border;
    private final Company company;
    private final Places places = new Places();
    private final Roster leavers;
    private final double[] extremes = new double[STRAYS + 1];
    private final long[] census = new long[2];
    private Decomposition settings;
    private Bricks bricks;

    /** How far from a brick forces have so far needed ghosts, in length units. */
    private double depth;

    /** How far from their leaders the ghosts allow atoms to be, likewise. */
    private double spread;

    /** Whether any atom may be far from its brick. */
    private boolean scattered = true;

    private long nextBalancing = Long.MIN_VALUE;

    /** Fills the cargo. */
    Territory(
            Residents residents,
            double firstDepth,
            Domains domains,
            Communicator world,
            Cargo cargo,
            Post post,
            Border border) {
        setup = residents.setup;
        this.domains = domains;
        this.world = world;
        this.cargo = cargo;
        this.post = post;
        this.border = border;

        company = new Company(setup);
        leavers = new Roster(world.size());
        settings = domains.settings();
        bricks = domains.bricks(setup.job().box());
        depth = firstDepth;
        residents.fill(cargo, company);
    }

    /** How far from a brick pair forces need ghosts, if they act through so many lists. */
    static double pairDepth(Setup setup, int hops) {
        // A chain of two pairs is within two cutoffs when it acts, and one skin more when it is listed. But a box that
        // shrinks uses up some skin for each pair.
        Geometry geometry = setup.geometry();
        double hop = setup.program().deforms()
                ? geometry.radius()
                : setup.job().pairs().cutoff();
        return geometry.radius() + (hops - 1) * hop;
    }

    /** Whether the settings have been changed since the last time that it settled. */
    boolean isOutdated() {
        return !settings.equals(domains.settings());
    }

    /** Whether it must settle in a step, and cannot follow. */
    boolean mustSettle(long step) {
        return isOutdated() || isBalancingDue(step);
    }

    /** Draws the chart anew, sends a whole cargo's atoms to the bricks that they are in, and adds ghosts. A collective. */
    void settle(long step) {
        if (isOutdated()) {
            settings = domains.settings();
            bricks = domains.bricks(setup.job().box());
            scattered = true;
        }
        locate();
        balance(step);
        bricks.seat(world.rank());
        migrate();
        for (int axis = 0; axis < 3; axis++) {
            spread = Math.max(spread, LEEWAY * extremes[axis] / fractions(1).get(axis));
        }
        cargo.describe(bricks.chart, company.table());
        while (!chooseGhosts()) {
            depth = WIDENING * Math.max(depth, setup.geometry().sideHolding(1));
        }
    }

    /** The same by the last chart, for any cargo. A collective, whose result must be {@linkplain #confirm confirmed}. */
    void follow() {
        locate();
        migrate();
        border.choose(cargo, places, bricks, post);
    }

    /**
     * Counts the atoms, and returns whether every process has all the ghosts that it needs. A collective.
     *
     * @param settled what the back end says, if the cargo is not whole
     */
    boolean confirm(boolean settled) {
        boolean complete = cargo.isWhole() ? company.isComplete(cargo) : settled;
        for (int axis = 0; axis < 3; axis++) {
            complete &= extremes[axis] <= bricks.chart[Chart.SPREAD + axis];
        }
        census[0] = (long) cargo.kept() + cargo.owned();
        census[1] = complete ? 0 : 1;
        world.allReduce(census, census.length, Reduction.SUM);
        Homes.requireAll(census[0], setup.population());
        return census[1] == 0;
    }

    private void locate() {
        double[] frame = setup.frame(), x = cargo.motion(0), y = cargo.motion(1), z = cargo.motion(2);
        places.resize(cargo.owned());
        for (int axis = 0; axis < 3; axis++) {
            double[] fractions = places.along(axis);
            Arrays.fill(fractions, 0, bricks.layers(axis) > 1 ? 0 : cargo.owned(), 0);
            for (int atom = 0, end = bricks.layers(axis) > 1 ? cargo.owned() : 0; atom < end; atom++) {
                fractions[atom] = Chart.place(axis, x[atom], y[atom], z[atom], frame, bricks.chart);
            }
        }
        company.gather(cargo, places, bricks, extremes);
    }

    private boolean isBalancingDue(long step) {
        return settings.balancing().isPresent() && step >= nextBalancing;
    }

    private void balance(long step) {
        if (isBalancingDue(step)) {
            Balancing wanted = settings.balancing().orElseThrow();
            nextBalancing = step + Math.min(wanted.interval(), Long.MAX_VALUE / 2);
            if (domains.shift(bricks, places, wanted.axes(), wanted.threshold(), world)) {
                settings = domains.settings();
                scattered = true;
            }
        }
    }

    /** An atom's record is followed by its place. */
    private void migrate() {
        findLeavers();
        world.allReduce(extremes, extremes.length, Reduction.MAX);
        int whole = cargo.width(), width = whole + 3;
        post.fill(leavers, width, this::writeLeaver);
        world.meter().start(Traffic.Kind.EXCHANGE);
        if (extremes[STRAYS] > 0) {
            post.deliverAnywhere();
        } else {
            post.deliver(border.neighbors);
        }
        scattered = false;
        if (cargo.isWhole()) {
            closeHoles();
        }
        places.resize(cargo.owned() + post.arrived());
        for (int at = 0; at < width * post.arrived(); at += width) {
            for (int axis = 0; axis < 3; axis++) {
                places.along(axis)[cargo.owned()] = post.records()[at + whole + axis];
            }
            cargo.add(post.records(), at);
        }
    }

    private void findLeavers() {
        leavers.clear();
        extremes[STRAYS] = scattered ? 1 : 0;
        cargo.dispatch().list(true, this::addLeaver);
        for (int atom = 0; atom < cargo.owned(); atom++) {
            if (!places.isOwn(atom, bricks)) {
                addLeaver(places.owner(atom, bricks), atom);
            }
        }
    }

    private void addLeaver(int owner, int atom) {
        leavers.add(owner, atom);
        extremes[STRAYS] = border.neighbors.get(owner) ? extremes[STRAYS] : 1;
    }

    private void writeLeaver(int atom, double[] records, int at) {
        if (atom < 0) {
            cargo.dispatch().write(atom, records, at, cargo.width() + 3);
            return;
        }
        cargo.write(atom, records, at);
        for (int axis = 0; axis < 3; axis++) {
            records[at + cargo.width() + axis] = places.along(axis)[atom];
        }
    }

    /** The atoms that stay keep their order, as they do in a back end's own sort. */
    private void closeHoles() {
        for (int index = 0; index < leavers.count(); index++) {
            int from = leavers.added(index) + 1;
            int length = (index + 1 < leavers.count() ? leavers.added(index + 1) : cargo.owned()) - from;
            cargo.move(from, from - 1 - index, length);
            places.move(from, from - 1 - index, length);
        }
        cargo.truncate(cargo.owned() - leavers.count());
    }

    private boolean chooseGhosts() {
        border.layOut(
                bricks, fractions(setup.geometry().padded(Math.max(depth, settings.ghostCutoff()))), fractions(spread));
        border.choose(cargo, places, bricks, post);
        return confirm(true);
    }

    /** A distance across each pair of faces, as a fraction of the box for which the frame was laid out. */
    private Vec3 fractions(double distance) {
        double[] frame = setup.frame();
        return new Vec3(
                        Math.sqrt(frame[Frame.FIRST_THINNESS]),
                        Math.sqrt(frame[Frame.FIRST_THINNESS + 1]),
                        Math.sqrt(frame[Frame.FIRST_THINNESS + 2]))
                .times(distance);
    }
}
