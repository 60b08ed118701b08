package org.whirlmd.distributed.comm;

import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToIntBiFunction;
import org.whirlmd.model.WhirlException;

/** Runs a program on all the processes that a launcher has started. */
public final class Job {
    private Job() {}

    /**
     * Runs this process's part, and returns when all processes have done theirs. A process can do this only once.
     *
     * <p>A single process loads no MPI, and an exception reaches the caller. Among several, the others may be waiting for
     * the one that failed, so an exception prints one message for the whole job and ends every process.
     *
     * @param warnings gets the first process's remarks on the settings
     */
    public static void run(Consumer<String> warnings, Consumer<Communicator> part) {
        run(warnings, (world, _) -> {
            part.accept(world);
            return 0;
        });
    }

    /**
     * The same for a part that reports errors itself, and returns an exit code. If it has taken the {@link Floor}, all processes end with that code.
     */
    public static int run(Consumer<String> warnings, ToIntBiFunction<Communicator, Floor> part) {
        Map<String, String> environment = System.getenv();
        Launch launch = Launch.of(environment);
        if (launch.alone()) {
            try (Communicator alone = Communicator.over(new LoneTransport(), environment, warnings)) {
                return part.applyAsInt(alone, () -> {});
            }
        }
        Mpi mpi;
        MpiTransport transport;
        try {
            mpi = Signals.keptDuring(() -> new Mpi(LibrarySearch.open(environment)));
            transport = new MpiTransport(mpi);
            requireSameJob(launch, mpi, transport);
        } catch (RuntimeException | Error failure) {
            throw Failure.endWithoutMpi(failure, launch, environment);
        }
        Failure failure = new Failure(mpi, transport);
        int exitCode;
        try (Communicator world = Communicator.over(transport, environment, warnings)) {
            exitCode = part.applyAsInt(world, failure);
            if (failure.hasFloor()) {
                throw failure.abort(exitCode);
            }
            // Libraries may hang if one process aborts while another finalises.
            world.barrier();
        } catch (Throwable cause) {
            throw failure.end(cause);
        }
        mpi.finish();
        return exitCode;
    }

    private static void requireSameJob(Launch launch, Mpi mpi, Transport transport) {
        if (launch.size() == Launch.UNKNOWN ? launch.rank() >= transport.size() : launch.size() != transport.size()) {
            throw new WhirlException(mpi + " does not belong to the launcher: it sees only " + transport.size()
                    + " of the processes. Set " + Launch.LIBRARY_VARIABLE + " to the launcher's library");
        }
    }
}
