package org.whirlmd.distributed.comm;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.WhirlException;

/** What {@link MpiTest} starts under mpiexec. The argument names a scenario. */
final class MpiProgram {
    private MpiProgram() {}

    public static void main(String[] args) {
        Job.run(warning -> System.out.println("WARNING: " + warning), world -> {
            boolean last = world.rank() == world.size() - 1;
            switch (args[0]) {
                case "checks" -> check(world);
                case "garbage" -> countGarbage(world);
                case "huge" -> moveMoreThanAnIntCounts(world);
                case "one-fails" -> failIf(last, world);
                case "most-fail" -> failIf(world.rank() > 0, world);
                case "all-fail" -> failIf(true, world);
                case "killed" -> {
                    world.barrier();
                    if (last) {
                        System.out.println("victim " + ProcessHandle.current().pid());
                    }
                    world.exchange(0).receiveAppending(new Buffer(), (world.rank() + 1) % world.size());
                }
                default -> throw new IllegalArgumentException(args[0]);
            }
            if (last) {
                System.out.println("passed on " + world.size());
            }
        });
    }

    private static void failIf(boolean failing, Communicator world) {
        if (failing) {
            throw new WhirlException("Atom 7 is lost");
        }
        world.allReduce(1.0, Reduction.SUM);
    }

    private static void check(Communicator world) {
        assertEquals(world.rank(), world.localRank());
        assertEquals(world.size(), world.localSize());
        survivesTheJvmsOwnSignals();
        Map<String, String> own = Map.of(
                "WHIRL_COLL_TREE", "knomial",
                "WHIRL_COLL_ALLGATHER", "own",
                "WHIRL_COLL_ALLTOALL", "own",
                "WHIRL_COLL_MAX_MESSAGE", "64K");
        try (Communicator other = world.withSettings(own, _ -> {})) {
            // So few calls leave the first with MPI's own collectives.
            for (Communicator communicator : new Communicator[] {world, other}) {
                try (Checks checks = new Checks(communicator)) {
                    checks.collectives(1, 10, true);
                    checks.collectives(2, 100_000, false);
                    checks.ring(0);
                    checks.ring(1 << 17);
                    checks.reductions(3000);
                }
            }
        }
        try (Buffer data = new Buffer()) {
            for (long call = 0; call < Tuner.CALLS_BEFORE_TRIAL + 6 * Tuner.SAMPLES; call++) {
                world.broadcast(data.clear().putLong(call + world.rank()).resize(300), 300, 0);
                assertEquals(call, data.getLong(0));
            }
        }
        long choices = world.choices().hashCode();
        assertEquals(choices, world.allReduce(choices, Reduction.MAX));
    }

    /** The interpreter finds a null receiver by catching SIGSEGV. */
    private static void survivesTheJvmsOwnSignals() {
        assertThrows(NullPointerException.class, () -> lengthOf(null));
    }

    @SuppressWarnings("NullAway")
    private static int lengthOf(int @Nullable [] array) {
        return array.length;
    }

    private static void countGarbage(Communicator world) {
        ThreadMXBean memory = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Buffer mine = new Buffer(), all = new Buffer();
        Blocks blocks = new Blocks(world.size());
        Routes routes = new Routes(world.size()).setEach(8);
        Exchange exchange = world.exchange(0);
        long least = Long.MAX_VALUE;
        // Java allocates while it links and compiles, so the quietest round counts.
        for (int round = 0; round < 8; round++) {
            long before = memory.getCurrentThreadAllocatedBytes();
            for (int step = 0; step < 100; step++) {
                exchange.send(
                        mine.clear().putDouble(world.allReduce(1.0, Reduction.SUM)), world.size() - 1 - world.rank());
                exchange.receiveAppending(all.clear(), world.size() - 1 - world.rank());
                exchange.await();
                world.broadcast(mine, 0);
                world.gather(mine, all, world.measure(mine.length(), blocks), 0);
                world.scatter(all, mine, blocks, 0);
                world.allToAll(mine.resize(8L * world.size()), all, routes);
                world.barrier();
            }
            least = Math.min(least, memory.getCurrentThreadAllocatedBytes() - before);
        }
        assertEquals(0, least);
    }

    private static void moveMoreThanAnIntCounts(Communicator world) {
        long bytes = (1L << 31) + (1 << 20), stride = 1 << 16;
        try (Buffer data = new Buffer().reset(bytes);
                Buffer all = new Buffer()) {
            for (long at = 0; at < bytes && world.rank() == 0; at += stride) {
                data.memory().set(JAVA_LONG, at, at);
            }
            world.broadcast(data, 0);
            world.gather(world.rank() == 0 ? data.clear() : data, all, world.measure(data.length(), new Blocks(2)), 0);
            for (long at = 0; at < bytes; at += stride) {
                assertEquals(at, (world.rank() == 0 ? all : data).getLong(at));
            }
        }
    }
}
