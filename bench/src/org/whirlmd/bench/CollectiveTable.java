package org.whirlmd.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.whirlmd.distributed.comm.Blocks;
import org.whirlmd.distributed.comm.Buffer;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Job;
import org.whirlmd.distributed.comm.Reduction;
import org.whirlmd.distributed.comm.Routes;
import org.whirlmd.model.WhirlException;

/**
 * Times each tuned collective against MPI's own, and fails if one is over 5% slower. The two take turns, so that both
 * meet the same noise. A time is the median, over calls that follow a barrier, of the slowest process's time.
 */
public final class CollectiveTable {
    private static final double ALLOWED_RATIO = 1.05;
    private static final long[] BLOCK_BYTES = {8, 512, 32 << 10, 1 << 20};
    private static final Map<String, String> MPI_ONLY =
            Map.of("WHIRL_COLL_TREE", "mpi", "WHIRL_COLL_ALLGATHER", "mpi", "WHIRL_COLL_ALLTOALL", "mpi");

    private interface Call {
        void on(Communicator communicator);
    }

    private final Communicator world;
    private final int samples;
    private double worst;

    private CollectiveTable(Communicator world, int samples) {
        this.world = world;
        this.samples = samples;
    }

    /** The optional argument is the number of timed calls; as many come first, for Java's compiler and the tuner. */
    public static void main(String[] args) {
        int samples = args.length > 0 ? Integer.parseInt(args[0]) : 3000;
        Job.run(System.err::println, world -> new CollectiveTable(world, samples).run());
    }

    private void run() {
        if (world.size() == 1) {
            throw new WhirlException("This benchmark needs at least two processes");
        }
        print("| Collective | Bytes per block | MPI, us | Tuned, us | Ratio | Choice |%n|---|---|---|---|---|---|");
        try (Buffer mine = new Buffer();
                Buffer all = new Buffer();
                Buffer incoming = new Buffer()) {
            for (long bytes : BLOCK_BYTES) {
                Blocks blocks = new Blocks(world.size()).setEach(bytes);
                Routes routes = new Routes(world.size()).setEach(bytes);
                mine.reset(bytes);
                all.reset(blocks.total());
                compare("broadcast", bytes, each -> each.broadcast(mine, bytes, 0));
                compare("scatter", bytes, each -> each.scatter(all, mine, blocks, 0));
                compare("gather", bytes, each -> each.gather(mine, all, blocks, 0));
                compare("all-gather", bytes, each -> each.allGather(mine, all, blocks));
                compare("all-to-all", bytes, each -> each.allToAll(all, incoming, routes));
            }
        }
        print("%nThe worst ratio on %d processes is %.3f", world.size(), worst);
        if (worst > ALLOWED_RATIO) {
            throw new WhirlException("A tuned collective was more than 5% slower than MPI's own");
        }
    }

    private void compare(String name, long bytes, Call call) {
        try (Communicator mpi = world.withSettings(MPI_ONLY, System.err::println);
                Communicator tuned = world.withSettings(System.getenv(), _ -> {})) {
            List<Communicator> rivals = List.of(mpi, tuned);
            long[][] times = new long[2][samples];
            for (int sample = -samples; sample < samples; sample++) {
                for (int turn = 0; turn < 2; turn++) {
                    int side = (sample + turn) & 1;
                    world.barrier();
                    long start = System.nanoTime();
                    call.on(rivals.get(side));
                    times[side][Math.max(0, sample)] = System.nanoTime() - start;
                }
            }
            double plain = microseconds(times[0]), chosen = microseconds(times[1]);
            worst = Math.max(worst, chosen / plain);
            String choice = tuned.choices().getFirst().replaceFirst(".*: ", "");
            print("| %s | %d | %.2f | %.2f | %.3f | %s |", name, bytes, plain, chosen, chosen / plain, choice);
        }
    }

    private double microseconds(long[] times) {
        world.allReduce(times, samples, Reduction.MAX);
        Arrays.sort(times);
        return times[samples / 2] / 1e3;
    }

    private void print(String format, Object... values) {
        if (world.rank() == 0) {
            System.out.println(String.format(Locale.ROOT, format, values));
        }
    }
}
