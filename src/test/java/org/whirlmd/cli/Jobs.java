package org.whirlmd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.whirlmd.distributed.comm.Communicator;
import org.whirlmd.distributed.comm.Floor;
import org.whirlmd.distributed.comm.Threads;

/** The command line on several processes, which threads play. Errors must reach the first, as it alone gets the floor. */
public final class Jobs {
    /** What all processes together have printed. */
    public record Outcome(int exitCode, String screen, String errors) {
        /** The numbers of the thermo table's rows. */
        public double[] thermo() {
            return screen.lines()
                    .filter(line -> line.matches(" +\\d+( +[-+.e\\d]+)+ *"))
                    .flatMap(line -> List.of(line.strip().split(" +", -1)).stream())
                    .mapToDouble(Double::parseDouble)
                    .toArray();
        }
    }

    private final ByteArrayOutputStream out = new ByteArrayOutputStream(), err = new ByteArrayOutputStream();
    private final AtomicInteger exitCode = new AtomicInteger();
    private final AtomicBoolean failed = new AtomicBoolean();
    private final CountDownLatch reported = new CountDownLatch(1);

    private Jobs() {}

    /** Runs in double precision with one host thread each. As under mpiexec, only the first process has the input. */
    public static Outcome run(int processes, String input, String... options) {
        List<String> args = new ArrayList<>(
                List.of("-log none --tuning-file none --backend host --precision double --threads 1".split(" ", -1)));
        args.addAll(List.of(options));
        Jobs job = new Jobs();
        try {
            Threads.run(processes, Map.of(), world -> job.play(world, input, args.toArray(String[]::new)));
        } catch (RuntimeException ended) {
            if (!job.failed.get() || job.exitCode.get() == 0) {
                throw ended;
            }
        }
        return new Outcome(job.exitCode.get(), job.out.toString(UTF_8), job.err.toString(UTF_8));
    }

    /** Does a part on each process, as a member of its world. Throws what the first process throws, if it does. */
    public static void together(int processes, Consumer<Communicator> part) {
        AtomicReference<@Nullable RuntimeException> ofFirst = new AtomicReference<>();
        Jobs job = new Jobs();
        try {
            Threads.run(
                    processes,
                    Map.of(),
                    world -> Seat.take(world, () -> {}, _ -> {
                        try {
                            part.accept(world);
                            return 0;
                        } catch (RuntimeException failure) {
                            if (world.rank() > 0) {
                                job.awaitEnd();
                            }
                            ofFirst.set(failure);
                            throw failure;
                        } finally {
                            if (world.rank() == 0) {
                                job.reported.countDown();
                            }
                        }
                    }));
        } catch (RuntimeException ended) {
            throw Objects.requireNonNullElse(ofFirst.get(), ended);
        }
    }

    private void play(Communicator world, String input, String[] args) {
        boolean first = world.rank() == 0;
        InputStream in = new ByteArrayInputStream((first ? input : "").getBytes(UTF_8));
        Floor floor = first ? () -> failed.set(true) : this::awaitEnd;
        try {
            int code = Seat.take(
                    world, floor, seat -> new Main(in, out, new PrintStream(err, true, UTF_8), false, seat).run(args));
            exitCode.accumulateAndGet(code, Math::max);
        } finally {
            if (first) {
                reported.countDown();
            }
        }
        if (first && failed.get()) {
            throw new CancellationException("This stands for MPI_Abort");
        }
    }

    private void awaitEnd() {
        try {
            throw new CancellationException(
                    reported.await(20, TimeUnit.SECONDS) ? "The job has ended" : "Only a later process has failed");
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
