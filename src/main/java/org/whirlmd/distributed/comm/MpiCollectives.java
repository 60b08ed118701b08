package org.whirlmd.distributed.comm;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The MPI library's own collectives. */
final class MpiCollectives implements Transport.Collectives {
    private final long world;
    private final long bytes;
    private final Mpi.Function barrier;
    private final Mpi.Function bcast;
    private final Mpi.Function scatter;
    private final Mpi.Function scatterv;
    private final Mpi.Function gather;
    private final Mpi.Function gatherv;
    private final Mpi.Function allgather;
    private final Mpi.Function allgatherv;
    private final Mpi.Function alltoall;
    private final Mpi.Function alltoallv;
    private final Table sent;
    private final Table received;

    /** Blocks as the two int arrays that MPI wants. */
    private record Table(MemorySegment lengths, MemorySegment offsets) {
        Table(int size) {
            this(Arena.ofAuto().allocate(JAVA_INT, size), Arena.ofAuto().allocate(JAVA_INT, size));
        }

        void fill(Blocks blocks) {
            for (int rank = 0; rank < blocks.count(); rank++) {
                lengths.setAtIndex(JAVA_INT, rank, Math.toIntExact(blocks.length(rank)));
                offsets.setAtIndex(JAVA_INT, rank, Math.toIntExact(blocks.offset(rank)));
            }
        }
    }

    MpiCollectives(Mpi mpi, int size) {
        world = mpi.abi.world();
        bytes = mpi.abi.bytes();
        barrier = mpi.function("MPI_Barrier");
        bcast = mpi.function("MPI_Bcast");
        scatter = mpi.function("MPI_Scatter");
        scatterv = mpi.function("MPI_Scatterv");
        gather = mpi.function("MPI_Gather");
        gatherv = mpi.function("MPI_Gatherv");
        allgather = mpi.function("MPI_Allgather");
        allgatherv = mpi.function("MPI_Allgatherv");
        alltoall = mpi.function("MPI_Alltoall");
        alltoallv = mpi.function("MPI_Alltoallv");
        sent = new Table(size);
        received = new Table(size);
    }

    @Override
    public void barrier() {
        barrier.call(world, 0, 0);
    }

    @Override
    public void broadcast(Buffer data, int root) {
        bcast.call(data.address(0), data.length(), bytes, root, world);
    }

    @Override
    public void scatter(Buffer all, Buffer mine, Blocks blocks, int root) {
        long from = all.address(0), to = mine.address(0), own = mine.length();
        if (blocks.uniform()) {
            scatter.call(from, own, bytes, to, own, bytes, root, world, 0);
        } else {
            sent.fill(blocks);
            scatterv.call(from, sent.lengths.address(), sent.offsets.address(), bytes, to, own, bytes, root, world);
        }
    }

    @Override
    public void gather(Buffer mine, Buffer all, Blocks blocks, int root) {
        collect(blocks.uniform() ? gather : gatherv, mine, all, blocks, root, world);
    }

    @Override
    public void allGather(Buffer mine, Buffer all, Blocks blocks) {
        collect(blocks.uniform() ? allgather : allgatherv, mine, all, blocks, world, 0);
    }

    @Override
    public void allToAll(Buffer outgoing, Buffer incoming, Routes routes) {
        long from = outgoing.address(0), to = incoming.address(0);
        if (routes.uniform) {
            alltoall.call(from, routes.largestBlock, bytes, to, routes.largestBlock, bytes, world, 0, 0);
        } else {
            sent.fill(routes.outgoing);
            received.fill(routes.incoming);
            alltoallv.call(
                    from,
                    sent.lengths.address(),
                    sent.offsets.address(),
                    bytes,
                    to,
                    received.lengths.address(),
                    received.offsets.address(),
                    bytes,
                    world);
        }
    }

    @Override
    public String toString() {
        return "mpi";
    }

    /** Gather and all-gather differ only in their last arguments. */
    private void collect(Mpi.Function function, Buffer mine, Buffer all, Blocks blocks, long next, long last) {
        long from = mine.address(0), to = all.address(0), own = mine.length();
        if (blocks.uniform()) {
            function.call(from, own, bytes, to, own, bytes, next, last, 0);
        } else {
            received.fill(blocks);
            function.call(
                    from, own, bytes, to, received.lengths.address(), received.offsets.address(), bytes, next, last);
        }
    }
}
