package org.whirlmd.distributed;

import java.util.Optional;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Reduction;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Setup;
import org.whirlmd.execution.Decomposition;
import org.whirlmd.execution.Decomposition.Balancing;
import org.whirlmd.neighbor.Frame;
import org.whirlmd.neighbor.Geometry;

/** One load of a job on the bricks. Before each list build it settles which atoms a process owns, and which are its ghosts. */
final class Territory {
    /** The factor by which the reach grows while a bonded partner is beyond it. */
    private static final double WIDENING = 1.2;

    /** In {@link #extremes}, after how far atoms are from their leaders: 1 if an atom is bound for no neighbour. */
    private static final int STRAYS = 3;

    final Homes homes;

    private final Setup setup;
    private final Domains domains;
    private final Communicator world;
    private final Cargo cargo;
    private final Post post;
    private final Border border;
    private final Company company;
    private final Places places = new Places();
    private final Roster leavers;
    private final double[] extremes = new double[STRAYS + 1], reach = new double[3];
    private final double[] ownFrom = new double[3], ownTo = new double[3];
    private final long[] census = new long[2];
    private Decomposition settings;
    private Bricks bricks;

    /** How far from a brick forces have so far needed ghosts, in length units. */
    private double depth;

    /** Whether any atom may be far from its brick. */
    private boolean scattered = true;

    private long nextBalancing = Long.MIN_VALUE;

    /** Fills the cargo with the atoms whose home this process is. */
    Territory(Setup setup, int hops, Domains domains, Communicator world, Cargo cargo, Post post, Border border) {
        this.setup = setup;
        this.domains = domains;
        this.world = world;
        this.cargo = cargo;
        this.post = post;
        this.border = border;
        homes = new Homes(setup.job().atoms().count(), world);
        company = new Company(setup);
        leavers = new Roster(world.size());
        settings = domains.settings();
        bricks = domains.bricks(setup.job().box());
        // A chain of two pairs is within two cutoffs when it acts, and one skin more when it is listed. But a box that
        // shrinks uses up some skin for each pair.
        Geometry geometry = setup.geometry();
        double hop = setup.program().deforms()
                ? geometry.radius()
                : setup.job().pairs().cutoff();
        depth = geometry.radius() + (hops - 1) * hop;
        cargo.clear(setup.program().motionColumns());
        int first = homes.first(world.rank()), end = homes.first(world.rank() + 1);
        for (int atom = first; atom < (company.hasLeaders() ? homes.atoms() : end); atom++) {
            if (company.leader(atom) >= first && company.leader(atom) < end) {
                cargo.add(setup, atom);
            }
        }
    }

    /** Whether the settings have been changed since the last time that it settled. */
    boolean isOutdated() {
        return !settings.equals(domains.settings());
    }

    /** Sends the cargo's atoms to the bricks that they are in, and adds ghosts. A collective. */
    void settle(long step) {
        if (isOutdated()) {
            settings = domains.settings();
            bricks = domains.bricks(setup.job().box());
            scattered = true;
        }
        locate();
        balance(step);
        migrate();
        while (!chooseGhosts()) {
            depth = WIDENING * Math.max(depth, setup.geometry().sideHolding(1));
        }
    }

    private void locate() {
        double[] frame = setup.frame(), x = cargo.motion(0), y = cargo.motion(1), z = cargo.motion(2);
        places.resize(cargo.owned());
        for (int axis = 0; axis < 3; axis++) {
            double[] fractions = places.along(axis);
            double alongX = inverse(axis, 0), alongY = inverse(axis, 1), alongZ = inverse(axis, 2);
            double x0 = frame[Frame.CORNER], y0 = frame[Frame.CORNER + 1], z0 = frame[Frame.CORNER + 2];
            for (int atom = 0; atom < cargo.owned() && bricks.layers(axis) > 1; atom++) {
                fractions[atom] =
                        bricks.wrap(axis, alongX * (x[atom] - x0) + alongY * (y[atom] - y0) + alongZ * (z[atom] - z0));
            }
        }
        company.gather(cargo, places, bricks, extremes);
    }

    private void balance(long step) {
        Optional<Balancing> wanted = settings.balancing();
        if (wanted.isPresent() && step >= nextBalancing) {
            nextBalancing = step + Math.min(wanted.get().interval(), Long.MAX_VALUE / 2);
            if (domains.shift(bricks, places, wanted.get().axes(), wanted.get().threshold(), world)) {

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
        post.fill(leavers, width, (atom, records, at) -> {
            cargo.write(atom, records, at);
            for (int axis = 0; axis < 3; axis++) {
                records[at + whole + axis] = places.along(axis)[atom];
            }
        });
        if (extremes[STRAYS] > 0) {
            post.deliverAnywhere();
        } else {
            post.deliver(border.neighbors);
        }
        scattered = false;
        // From the last hole to the first, so that no leaver fills one.
        for (int index = leavers.count() - 1; index >= 0; index--) {
            cargo.remove(leavers.added(index));
            places.copy(cargo.owned(), leavers.added(index));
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
        for (int axis = 0; axis < 3; axis++) {
            int layer = bricks.layerOf(world.rank(), axis);
            ownFrom[axis] = layer == 0 ? Double.NEGATIVE_INFINITY : bricks.plane(axis, layer);
            ownTo[axis] = layer == bricks.layers(axis) - 1 ? Double.POSITIVE_INFINITY : bricks.plane(axis, layer + 1);
        }
        leavers.clear();
        boolean strays = scattered;
        for (int atom = 0; atom < cargo.owned(); atom++) {
            int owner = places.isWithin(atom, ownFrom, ownTo) ? world.rank() : places.owner(atom, bricks);
            if (owner != world.rank()) {
                leavers.add(owner, atom);
                strays |= !border.neighbors.get(owner);
            }
        }
        extremes[STRAYS] = strays ? 1 : 0;
    }

    /** Counts the atoms too. Returns whether every process has all the partners of its atoms. */
    private boolean chooseGhosts() {
        for (int axis = 0; axis < 3; axis++) {
            double a = inverse(axis, 0), b = inverse(axis, 1), c = inverse(axis, 2);
            double fraction = Math.max(depth, settings.ghostCutoff()) * Math.sqrt(a * a + b * b + c * c);
            reach[axis] = bricks.limitReach(axis, fraction + 2 * extremes[axis]);
        }
        border.choose(cargo, places, bricks, reach, post);
        census[0] = cargo.owned();
        census[1] = company.isComplete(cargo) ? 0 : 1;
        world.allReduce(census, census.length, Reduction.SUM);
        Homes.requireAll(census[0], homes.atoms());
        return census[1] == 0;
    }

    /** An element of the matrix that turns a separation into fractions of the box as it is now. */
    private double inverse(int row, int column) {
        return row > column ? 0 : setup.frame()[Frame.INVERSE + (row == column ? row : 2 + row + column)];
    }
}
