package org.whirlmd.distributed;

import java.util.BitSet;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.engine.Cargo;
import org.whirlmd.engine.Chart;
import org.whirlmd.execution.Traffic;
import org.whirlmd.model.Vec3;

/**
 * Gives each process ghosts of the atoms near its brick. An owner sends straight to every process
 * within reach, so an update is one round of messages however small the bricks are. No process has two ghosts of an atom,
 * or one of its own: sites give the periodic images.
 */
final class Border {
    /** The other processes whose bricks were within reach when the ghosts were chosen. */
    final BitSet neighbors = new BitSet();

    private final Communicator world;
    private final Halves halves;
    private final Roster exports;

    /** Where the ghosts from each rank begin, and after them their number. */
    private final int[] ghosts;

    /** For each axis, the layers that an atom reaches. */
    private final int[] firstLayer = new int[3], endLayer = new int[3];

    private Vec3 extent = Vec3.ZERO;

    Border(Communicator world, Halves halves) {
        this.world = world;
        this.halves = halves;
        exports = new Roster(world.size());
        ghosts = new int[world.size() + 1];
    }

    /** Says how far ghosts are needed, and how far atoms may be from their leaders, as fractions of each edge. */
    void layOut(Bricks bricks, Vec3 depth, Vec3 spread) {
        for (int axis = 0; axis < 3; axis++) {
            extent = extent.with(axis, bricks.reach(axis, depth.get(axis), spread.get(axis)));
        }
        double[] reach = bricks.reach();
        for (int rank = 0; rank < world.size(); rank++) {
            neighbors.set(rank, rank != world.rank() && bricks.areNear(rank, world.rank(), reach));
        }
        halves.layOut(bricks, reach, neighbors);
    }

    /** Replaces the cargo's ghosts by those within reach of its brick. */
    void choose(Cargo cargo, Places places, Bricks bricks, Post post) {
        exports.clear();
        cargo.dispatch().list(false, exports::add);
        for (int atom = 0; atom < cargo.owned(); atom++) {
            if (halves.mayBeNeeded(places, atom) && !places.isInner(atom, bricks)) {
                export(atom, places, bricks.chart);
            }
        }
        int[] exported = post.fill(exports, Cargo.GHOST_WIDTH, cargo::writeGhost);
        halves.mark(exported, exports.starts, places);
        cargo.export(exported, exports.count(), extent);
        world.meter().start(Traffic.Kind.BORDER);
        post.deliver(neighbors);
        System.arraycopy(post.starts, 0, ghosts, 0, ghosts.length);
        for (int ghost = 0; ghost < post.arrived(); ghost++) {
            cargo.addGhost(post.records(), Cargo.GHOST_WIDTH * ghost);
        }
    }

    /** Where the exports to each rank begin, and after them their number. */
    int[] exportStarts() {
        return exports.starts;
    }

    /** The same for the ghosts from each rank. */
    int[] ghostStarts() {
        return ghosts;
    }

    private void export(int atom, Places places, double[] chart) {
        for (int axis = 0; axis < 3; axis++) {
            firstLayer[axis] = Chart.firstReached(axis, places.along(axis)[atom], chart);
            endLayer[axis] = Chart.endReached(axis, places.along(axis)[atom], firstLayer[axis], chart);
        }
        for (int z = firstLayer[2]; z < endLayer[2]; z++) {
            for (int y = firstLayer[1]; y < endLayer[1]; y++) {
                for (int x = firstLayer[0]; x < endLayer[0]; x++) {
                    int rank = Chart.rank(x, y, z, chart);
                    if (rank != world.rank() && halves.needs(rank, places, atom)) {
                        exports.add(rank, atom);
                    }
                }
            }
        }
    }
}
