package org.whirlmd.distributed;

import java.util.BitSet;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.engine.Cargo;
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

    /** For each axis: an atom from the one up to the other is no other layer's ghost. */
    private final double[] innerFrom = new double[3], innerTo = new double[3];

    /** For each axis, this process's layer, and the unwrapped ones that an atom reaches. */
    private final int[] ownLayer = new int[3], firstLayer = new int[3], lastLayer = new int[3];

    Border(Communicator world, Halves halves) {
        this.world = world;
        this.halves = halves;
        exports = new Roster(world.size());
        ghosts = new int[world.size() + 1];
    }

    /** Replaces the cargo's ghosts by those within a reach of its brick, given as a fraction of each edge. */
    void choose(Cargo cargo, Places places, Bricks bricks, double[] reach, Post post) {
        for (int rank = 0; rank < world.size(); rank++) {
            neighbors.set(rank, rank != world.rank() && bricks.areNear(rank, world.rank(), reach));
        }
        Vec3 extent = Vec3.ZERO;
        for (int axis = 0; axis < 3; axis++) {
            int layer = bricks.layerOf(world.rank(), axis);
            double from = bricks.plane(axis, layer), to = bricks.plane(axis, layer + 1);
            boolean cut = bricks.layers(axis) > 1;
            ownLayer[axis] = layer;
            innerFrom[axis] = cut ? from + reach[axis] : Double.NEGATIVE_INFINITY;
            innerTo[axis] = cut ? to - reach[axis] : Double.POSITIVE_INFINITY;
            extent = extent.with(axis, Math.min(1, to - from + 2 * reach[axis]));
        }
        halves.layOut(bricks, reach, neighbors);
        exports.clear();
        for (int atom = 0; atom < cargo.owned(); atom++) {
            if (!places.isWithin(atom, innerFrom, innerTo)) {
                export(atom, places, bricks, reach);
            }
        }
        int[] exported = post.fill(exports, Cargo.GHOST_WIDTH, cargo::writeGhost);
        halves.mark(exported, exports.starts, places);
        cargo.export(exported, exports.count(), extent);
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

    private void export(int atom, Places places, Bricks bricks, double[] reach) {
        for (int axis = 0; axis < 3; axis++) {
            double place = places.along(axis)[atom];
            int own = ownLayer[axis];
            firstLayer[axis] = place >= innerFrom[axis] ? own : bricks.unwrappedLayerAt(axis, place - reach[axis]);
            int last = place < innerTo[axis] ? own : bricks.unwrappedLayerAt(axis, place + reach[axis]);
            lastLayer[axis] = Math.min(last, firstLayer[axis] + bricks.layers(axis) - 1);
        }
        for (int z = firstLayer[2]; z <= lastLayer[2]; z++) {
            for (int y = firstLayer[1]; y <= lastLayer[1]; y++) {
                for (int x = firstLayer[0]; x <= lastLayer[0]; x++) {
                    int rank = bricks.rank(x, y, z);
                    if (rank != world.rank() && halves.needs(rank, places, atom)) {
                        exports.add(rank, atom);
                    }
                }
            }
        }
    }
}
