package org.whirlmd.distributed.comm;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.whirlmd.model.WhirlException;

/**
 * Ends a job of several processes with one message. An error may strike one process, some or all, and the healthy ones
 * cannot be asked, so those that failed settle among themselves which speaks: the lowest.
 *
 * <p>The methods that end the job never return. Their result type lets callers write {@code throw}.
 */
final class Failure implements Floor {
    private static final int EXIT_CODE = 1;
    private static final int NOTICE = Workspace.TAG + 1;
    private static final int STANDARD_ERROR = 2;
    private static final int WRITE_ONLY = 1;

    private static final Duration TURN = Duration.ofMillis(400);
    private static final Duration POLL = Duration.ofMillis(5);

    /** The first process has the log, so it is the best speaker, but its output makes it the last to meet an error. */
    private static final Duration HEAD_START = Duration.ofSeconds(2);

    /** Time for the launcher to pass a message on before it tears the job down. */
    private static final Duration DELIVERY = Duration.ofMillis(100);

    /** How long a silent process expects to be ended by another. */
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    /** How long the process that has the floor may take to complete its files. */
    private static final Duration CLOSING = Duration.ofMinutes(2);

    private final Mpi mpi;
    private final MpiTransport transport;
    private boolean hasFloor;

    Failure(Mpi mpi, MpiTransport transport) {
        this.mpi = mpi;
        this.transport = transport;
    }

    @Override
    public void take() {
        if (!hasFloor) {
            hasFloor = true;
            if (!winsTheFloor(transport)) {
                pause(CLOSING);
            }
        }
    }

    boolean hasFloor() {
        return hasFloor;
    }

    Error end(Throwable failure) {
        try {
            take();
        } catch (RuntimeException brokenTransport) {
            failure.addSuppressed(brokenTransport);
        }
        try {
            print(failure, " (process " + transport.rank() + " of " + transport.size() + ")");
        } finally {
            abort(EXIT_CODE);
        }
        return new AssertionError(failure);
    }

    Error abort(int exitCode) {
        try {
            pause(DELIVERY);
            silenceStandardError();
            mpi.abort(exitCode);
        } finally {
            Runtime.getRuntime().halt(exitCode);
        }
        return new AssertionError();
    }

    /** Without messages, the others can only give the first process time to speak. */
    static Error endWithoutMpi(Throwable failure, Launch launch, Map<String, String> environment) {
        try {
            if (launch.rank() > 0) {
                pause(PATIENCE);
            }
            print(failure, "");
            pause(DELIVERY);
            askHydraToAbort(environment);
        } finally {
            Runtime.getRuntime().halt(EXIT_CODE);
        }
        return new AssertionError(failure);
    }

    /** The first turn is only for listening, so that an error on all processes costs P notices and not P squared. */
    private static boolean winsTheFloor(MpiTransport transport) {
        int rank = transport.rank();

        BooleanSupplier noticed = () -> transport.hasMessageFromAnyone(NOTICE);
        if (happensWithin(rank == 0 ? Duration.ZERO : HEAD_START, noticed)) {
            return false;
        }
        notify(transport, rank + 1, transport.size());
        if (happensWithin(rank == 0 ? Duration.ZERO : TURN, noticed)) {
            return false;
        }
        // A lower rank that fails from now on is too late.
        notify(transport, 0, rank);
        return true;
    }

    /** MPI need not move a send along unless it is tested, nor complete one that nobody receives. */
    private static void notify(MpiTransport transport, int first, int end) {
        Buffer nothing = new Buffer();
        List<Integer> open = new ArrayList<>();
        for (int peer = first; peer < end; peer++) {
            open.add(transport.send(nothing, 0, 0, peer, NOTICE));
        }
        happensWithin(DELIVERY, () -> {
            open.removeIf(transport::test);
            return open.isEmpty();
        });
    }

    private static void print(Throwable failure, String origin) {
        StringBuilder text = new StringBuilder();
        boolean expected = failure instanceof WhirlException;
        String message = expected ? String.valueOf(failure.getMessage()) : failure.toString();
        text.append("ERROR: " + message.replaceAll("\\p{Cntrl}", " ") + origin + "\n");
        if (!expected) {
            for (StackTraceElement frame : failure.getStackTrace()) {
                text.append("\tat " + frame + "\n");
            }
        }
        System.out.flush();
        System.err.print(text);
        System.err.flush();
    }

    /** MPI_Abort would add a notice of its own, which names no cause. */
    private static void silenceStandardError() {
        long nowhere = (int) Native.call(
                Native.libc("open"), Arena.global().allocateFrom("/dev/null").address(), WRITE_ONLY, 0);
        Native.call(Native.libc("dup2"), nowhere, STANDARD_ERROR, 0);
    }

    /**
     * MPICH's launcher ignores a process that fails before MPI_Init, and would leave the others waiting. This is the line
     * that MPI_Abort writes to the descriptor that the launcher hands each process.
     */
    private static void askHydraToAbort(Map<String, String> environment) {
        String descriptor = environment.getOrDefault("PMI_FD", "");
        if (descriptor.matches("\\d{1,9}")) {
            MemorySegment line = Arena.global().allocateFrom("cmd=abort exitcode=" + EXIT_CODE + "\n");
            Native.call(Native.libc("write"), Integer.parseInt(descriptor), line.address(), line.byteSize() - 1);
            pause(DELIVERY);
        }
    }

    private static void pause(Duration time) {
        happensWithin(time, () -> false);
    }

    private static boolean happensWithin(Duration time, BooleanSupplier event) {
        long start = System.nanoTime();
        while (!event.getAsBoolean()) {
            if (System.nanoTime() - start >= time.toNanos()) {
                return false;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        return true;
    }
}
