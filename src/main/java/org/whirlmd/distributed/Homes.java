package org.whirlmd.distributed;

import java.util.List;
import org.whirlmd.distributed.comm.Blocks;
import org.whirlmd.distributed.comm.Buffer;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.engine.Cargo;
import org.whirlmd.model.WhirlException;

/**
 * Gives each of the model's atoms a home process, by its index and whatever its place. A run takes atoms from their homes
 * and brings its results there. Every process's model holds the whole system, so the homes then tell each other.
 */
record Homes(int atoms, Communicator world) {
    /** So many numbers for one atom after another, in the model's order. */
    @SuppressWarnings("ArrayRecordComponent")
    record Values(double[] array, int width) {}

    /** The first atom whose home is a process. */
    int first(int rank) {
        return (int) Math.ceilDiv((long) atoms * rank, world.size());
    }

    int of(int atom) {
        return (int) ((long) atom * world.size() / atoms);
    }

    /** Completes arrays in which each process has written the values of the atoms that it owns. */
    void collect(Cargo cargo, List<Values> all, Post post) {
        Roster roster = new Roster(world.size());
        for (int atom = 0; atom < cargo.owned(); atom++) {
            roster.add(of(cargo.origins()[atom]), cargo.origins()[atom]);
        }
        int width = 1 + all.stream().mapToInt(Values::width).sum();
        post.fill(roster, width, (origin, records, at) -> {
            records[at] = origin;
            int next = at + 1;
            for (Values values : all) {
                System.arraycopy(values.array, values.width * origin, records, next, values.width);
                next += values.width;
            }
        });
        post.deliverAnywhere();
        requireAll(post.arrived(), first(world.rank() + 1) - first(world.rank()));
        double[] records = post.records();
        for (int at = 0; at < width * post.arrived(); ) {
            int origin = (int) records[at++];
            for (Values values : all) {
                System.arraycopy(records, at, values.array, values.width * origin, values.width);
                at += values.width;
            }
        }
        all.forEach(this::replicate);
    }

    static void requireAll(long found, int expected) {
        if (found != expected) {
            throw new WhirlException("Lost atoms: the processes hold " + found + " where there should be " + expected);
        }
    }

    private void replicate(Values values) {
        long[] bytes = new long[world.size()];
        for (int rank = 0; rank < bytes.length; rank++) {
            bytes[rank] = (long) Double.BYTES * values.width * (first(rank + 1) - first(rank));
        }
        try (Buffer own = new Buffer();
                Buffer whole = new Buffer()) {
            own.putDoubles(
                    values.array, values.width * first(world.rank()), (int) (bytes[world.rank()] / Double.BYTES));
            world.allGather(own, whole, new Blocks(world.size()).set(bytes));
            whole.getDoubles(0, values.array, 0, values.width * atoms);
        }
    }
}
