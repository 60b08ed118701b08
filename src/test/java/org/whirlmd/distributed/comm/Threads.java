package org.whirlmd.distributed.comm;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.engine.Target;

/**
 * Processes played by threads, for quick tests. No send completes before its receive has begun, which is the least that
 * MPI promises, so whatever counts on buffering fails here.
 */
public final class Threads {
    /** The processes compile their kernels one after another. */
    private static final long DEADLOCK_NANOS = TimeUnit.SECONDS.toNanos(Target.hasTornado() ? 240 : 30);

    /** A poll that finds nothing sleeps this long, or until a peer acts. */
    private static final long NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private record Channel(int from, int to, int tag, boolean sending) {}

    private record Transfer(Buffer data, long offset, int bytes, int request) {}

    private final int size;
    private final Map<Channel, Queue<Transfer>> waiting = new HashMap<>();
    private final Map<Integer, Thread> threads = new ConcurrentSkipListMap<>();
    private final Set<Integer> completed = new HashSet<>();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private int requests;
    private long lastMatch = System.nanoTime();

    private Threads(int size) {
        this.size = size;
    }

    /** Runs a part on each process, and throws the first failure. */
    public static void run(int processes, Map<String, String> variables, Consumer<Communicator> part) {
        collect(processes, variables, world -> {
            part.accept(world);
            return true;
        });
    }

    /** Returns what each process returned, in the order of ranks. */
    public static <T> List<T> collect(int processes, Map<String, String> variables, Function<Communicator, T> part) {
        return onTransports(processes, transport -> {
            try (Communicator world = Communicator.over(transport, variables, _ -> {})) {
                return part.apply(world);
            }
        });
    }

    static <T> List<T> onTransports(int processes, Function<Transport, T> part) {
        Threads job = new Threads(processes);
        Map<Integer, T> results = new ConcurrentSkipListMap<>();
        try (ExecutorService threads = Executors.newFixedThreadPool(processes)) {
            IntStream.range(0, processes)
                    .forEach(rank -> threads.execute(() -> {
                        job.threads.put(rank, Thread.currentThread());
                        try {
                            results.put(rank, part.apply(job.new Endpoint(rank)));
                        } catch (RuntimeException | Error e) {
                            job.failure.compareAndSet(null, e);
                        }
                    }));
        }
        switch (job.failure.get()) {
            case RuntimeException e -> throw e;
            case Error e -> throw e;
            case null, default -> {}
        }
        if (!job.completed.isEmpty() || !job.waiting.values().stream().allMatch(Queue::isEmpty)) {
            throw new AssertionError("Some transfers were never awaited");
        }
        return List.copyOf(results.values());
    }

    private Queue<Transfer> queue(int from, int to, int tag, boolean sending) {
        return waiting.computeIfAbsent(new Channel(from, to, tag, sending), _ -> new ArrayDeque<>());
    }

    private synchronized int begin(int from, int to, int tag, boolean sending, Buffer data, long offset, int bytes) {
        Transfer transfer = new Transfer(data, offset, bytes, requests++),
                match = queue(from, to, tag, !sending).poll();
        if (match == null) {
            queue(from, to, tag, sending).add(transfer);
        } else {
            Transfer send = sending ? transfer : match, receive = sending ? match : transfer;
            Transport.requireLength(send.bytes, receive.bytes);
            MemorySegment.copy(send.data.memory(), send.offset, receive.data.memory(), receive.offset, bytes);
            completed.add(send.request);
            completed.add(receive.request);
            lastMatch = System.nanoTime();
        }
        LockSupport.unpark(threads.get(sending ? to : from));
        return transfer.request;
    }

    private synchronized <T> T poll(Supplier<T> question) {
        if (failure.get() != null || System.nanoTime() - lastMatch > DEADLOCK_NANOS) {
            throw new IllegalStateException("The processes are deadlocked, or another has failed");
        }
        return question.get();
    }

    private final class Endpoint implements Transport {
        private final int rank;

        Endpoint(int rank) {
            this.rank = rank;
        }

        @Override
        public int rank() {
            return rank;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public int localRank() {
            return rank;
        }

        @Override
        public int localSize() {
            return size;
        }

        @Override
        public int send(Buffer data, long offset, int bytes, int peer, int tag) {
            return begin(rank, peer, tag, true, data, offset, bytes);
        }

        @Override
        public int receive(Buffer data, long offset, int bytes, int peer, int tag) {
            return begin(peer, rank, tag, false, data, offset, bytes);
        }

        @Override
        public boolean test(int request) {
            if (poll(() -> completed.remove(request))) {
                return true;
            }
            LockSupport.parkNanos(NAP_NANOS);
            return false;
        }

        @Override
        public int probe(int peer, int tag) {
            int bytes = poll(() -> queue(peer, rank, tag, true).stream()
                    .mapToInt(Transfer::bytes)
                    .findFirst()
                    .orElse(-1));
            if (bytes < 0) {
                LockSupport.parkNanos(NAP_NANOS);
            }
            return bytes;
        }
    }
}
