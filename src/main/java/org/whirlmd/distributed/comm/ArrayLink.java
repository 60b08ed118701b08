package org.whirlmd.distributed.comm;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import org.whirlmd.model.Ranks;

/** A communicator's collectives for arrays on the heap, which is what code outside a run's steps has. */
final class ArrayLink implements Ranks.Link, AutoCloseable {
    private final Communicator world;
    private final Buffer sent = new Buffer(), received = new Buffer();

    ArrayLink(Communicator world) {
        this.world = world;
    }

    @Override
    public int rank() {
        return world.rank();
    }

    @Override
    public int size() {
        return world.size();
    }

    @Override
    public void fold(double[] values, Ranks.Fold how) {
        world.allReduce(values, values.length, Reduction.valueOf(how.name()));
    }

    @Override
    public void fold(long[] values, Ranks.Fold how) {
        world.allReduce(values, values.length, Reduction.valueOf(how.name()));
    }

    @Override
    public byte[] broadcast(byte[] own, int root) {
        world.broadcast(pack(List.of(own)), root);
        return rank() == root ? own : sent.memory().asSlice(0, sent.length()).toArray(JAVA_BYTE);
    }

    @Override
    public byte[] scatter(List<byte[]> blocks) {
        Blocks lengths = rank() == 0 ? new Blocks(size()).set(lengths(blocks)) : new Blocks(size());
        world.scatter(pack(blocks), received, world.broadcast(lengths, 0), 0);
        return received.memory().asSlice(0, received.length()).toArray(JAVA_BYTE);
    }

    @Override
    public List<byte[]> gather(byte[] own) {
        Blocks blocks = world.measure(own.length, new Blocks(size()));
        world.gather(pack(List.of(own)), received, blocks, 0);
        return rank() == 0 ? unpack(blocks) : List.of();
    }

    @Override
    public List<byte[]> allGather(byte[] own) {
        Blocks blocks = world.measure(own.length, new Blocks(size()));
        world.allGather(pack(List.of(own)), received, blocks);
        return unpack(blocks);
    }

    @Override
    public List<byte[]> allToAll(List<byte[]> blocks) {
        Routes routes = world.route(lengths(blocks), new Routes(size()));
        world.allToAll(pack(blocks), received, routes);
        return unpack(routes.incoming);
    }

    @Override
    public void close() {
        sent.close();
        received.close();
    }

    private static long[] lengths(List<byte[]> blocks) {
        return blocks.stream().mapToLong(block -> block.length).toArray();
    }

    private Buffer pack(List<byte[]> blocks) {
        sent.reset(blocks.stream().mapToLong(block -> block.length).sum());
        long at = 0;
        for (byte[] block : blocks) {
            MemorySegment.copy(block, 0, sent.memory(), JAVA_BYTE, at, block.length);
            at += block.length;
        }
        return sent;
    }

    private List<byte[]> unpack(Blocks blocks) {
        return IntStream.range(0, size())
                .mapToObj(rank -> received.memory()
                        .asSlice(blocks.offset(rank), blocks.length(rank))
                        .toArray(JAVA_BYTE))
                .toList();
    }
}
