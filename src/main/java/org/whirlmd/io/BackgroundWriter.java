package org.whirlmd.io;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.whirlmd.world.World;

/**
 * Does one piece of output at a time on another thread, which bounds the memory that waits for the disk. A failure is
 * thrown, once, by the next call.
 *
 * @hidden
 */
public final class BackgroundWriter {
    /** These are closed if the program is interrupted, since a gzip file is damaged without its end mark. */
    static final Set<OutputFile> OPEN_FILES = ConcurrentHashMap.newKeySet();

    private static final int IDLE_SECONDS = 10;
    private static final int SECONDS_TO_FINISH_AT_EXIT = 60;

    /** Work is discarded only while Java exits, when nothing could finish it. */
    private static final ThreadPoolExecutor THREADS = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            Thread.ofPlatform().name("whirl-output").daemon().factory(),
            new ThreadPoolExecutor.DiscardPolicy());

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(BackgroundWriter::finishAll));
    }

    private CompletableFuture<?> pending = CompletableFuture.completedFuture(true);

    /** Waits for the previous piece, then starts this one. Processes other than the first drop it. */
    public void start(Runnable output) {
        await();
        if (World.isFirst()) {
            pending = CompletableFuture.runAsync(output, THREADS);
        }
    }

    /** Returns when nothing is being written. */
    public void await() {
        try {
            pending.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        } finally {
            pending = CompletableFuture.completedFuture(true);
        }
    }

    /** Lets an interrupted program complete the frames that it has begun. */
    private static void finishAll() {
        THREADS.shutdown();
        try {
            if (THREADS.awaitTermination(SECONDS_TO_FINISH_AT_EXIT, TimeUnit.SECONDS)) {
                OPEN_FILES.forEach(OutputFile::close);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
