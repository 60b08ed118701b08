package org.whirlmd.host;

import java.io.Serial;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the parts of one phase after another on a ForkJoin pool and the calling thread, without allocating.
 *
 * <p>A step has several phases, and waking a parked thread takes as long as a small phase. So the pool's tasks outlive
 * a phase and spin briefly for the next. Each thread takes its own part first, which keeps that part's data in its
 * cache, and then any part that nobody has begun, so a phase never waits for a thread to be scheduled.
 */
final class Team implements AutoCloseable {
    private static final long PATIENCE_NANOS = 2_000_000;
    private static final int SPINS_PER_YIELD = 256;
    /** Ints between claims, which gives each its own cache line. */
    private static final int LINE = 32;

    private final int parts;
    private final ForkJoinPool pool;
    private final Helper[] helpers;
    /** The last phase in which each part was claimed. */
    private final AtomicIntegerArray claims;

    private final AtomicInteger unfinished = new AtomicInteger();
    private volatile int phase;
    private volatile IntConsumer work = _ -> {};
    private volatile @Nullable Throwable failure;

    Team(int parts) {
        this.parts = parts;
        pool = new ForkJoinPool(Math.max(1, parts - 1));
        claims = new AtomicIntegerArray(LINE * parts);
        helpers = new Helper[parts - 1];
        for (int index = 0; index < helpers.length; index++) {
            helpers[index] = new Helper(index + 1);
            helpers[index].quietlyComplete();
        }
    }

    int parts() {
        return parts;
    }

    /** Where a part's share of {@code size} slots begins. Shares are whole cache lines, and so whole clusters. */
    int begin(int part, int size) {
        return part == parts ? size : (int) ((long) size * part / parts) & -16;
    }

    /** The part whose share of {@code size} slots has a slot. */
    int partOf(int slot, int size) {
        int part = (int) ((long) slot * parts / size);
        while (begin(part + 1, size) <= slot) {
            part++;
        }
        return part;
    }

    /** Calls {@code phaseWork} once for each part, and returns when all have finished. */
    void run(IntConsumer phaseWork) {
        int next = phase + 1;
        work = phaseWork;
        unfinished.set(parts);
        phase = next;
        for (Helper helper : helpers) {
            if (helper.isDone()) {
                helper.reinitialize();
                pool.execute(helper);
            }
        }
        sweep(0, next);
        for (int spins = 1; unfinished.get() > 0; spins++) {
            pause(spins);
        }
        Throwable thrown = failure;
        failure = null;
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        }
    }

    @Override
    public void close() {
        pool.shutdown();
    }

    private void sweep(int own, int current) {
        for (int offset = 0; offset < parts; offset++) {
            int part = (own + offset) % parts;
            if (claims.get(LINE * part) == current - 1 && claims.compareAndSet(LINE * part, current - 1, current)) {
                try {
                    work.accept(part);
                } catch (RuntimeException | Error thrown) {
                    failure = thrown;
                }
                unfinished.decrementAndGet();
            }
        }
    }

    /** Yielding lets the JIT compiler, and other programs, have the core. */
    @SuppressWarnings("ThreadPriorityCheck")
    private static void pause(int spins) {
        if (spins % SPINS_PER_YIELD == 0) {
            Thread.yield();
        } else {
            Thread.onSpinWait();
        }
    }

    private final class Helper extends RecursiveAction {
        @Serial
        private static final long serialVersionUID = 1L;

        private final int own;

        Helper(int own) {
            this.own = own;
        }

        @Override
        protected void compute() {
            int seen = phase - 1;
            long deadline = 0;
            for (int spins = 1; seen != phase || System.nanoTime() - deadline < 0; spins++) {
                if (seen == phase) {
                    pause(spins);
                } else {
                    seen = phase;
                    sweep(own, seen);
                    deadline = System.nanoTime() + PATIENCE_NANOS;
                }
            }
        }
    }
}
