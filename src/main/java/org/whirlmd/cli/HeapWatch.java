package org.whirlmd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;
import org.whirlmd.model.WhirlException;

/**
 * Ends a job that does nothing but collect garbage. With a nearly full heap, Java can take a whole collection for each
 * allocation, for hours, and never report that memory has run out. So the watch itself allocates nothing.
 */
final class HeapWatch {
    private static final long PAUSE_NANOS = 500_000_000, LEAST_MILLIS = 10_000, LEAST_COLLECTIONS = 50;
    private static final double LEAST_SHARE = 0.95;

    private HeapWatch() {}

    static void start() {
        // If the heap runs out while it starts, the job reports that.
        Thread.ofPlatform()
                .daemon()
                .name("heap-watch")
                .uncaughtExceptionHandler((_, _) -> {})
                .start(HeapWatch::watch);
    }

    private static void watch() {
        // Short jobs are spared the loading of these classes.
        LockSupport.parkNanos(PAUSE_NANOS);
        GarbageCollectorMXBean[] collectors =
                ManagementFactory.getGarbageCollectorMXBeans().toArray(GarbageCollectorMXBean[]::new);
        byte[] error = ("ERROR: " + WhirlException.describe(new OutOfMemoryError("the heap stays full")) + "\n")
                .getBytes(UTF_8);
        long firstNanos = System.nanoTime(), firstCount = 0, firstMillis = 0;
        while (true) {
            LockSupport.parkNanos(PAUSE_NANOS);
            long count = 0, millis = 0, now = System.nanoTime();
            for (GarbageCollectorMXBean collector : collectors) {
                count += collector.getCollectionCount();
                millis += collector.getCollectionTime();
            }
            if (millis - firstMillis < LEAST_SHARE * (now - firstNanos) / 1e6) {
                firstNanos = now;
                firstCount = count;
                firstMillis = millis;
            } else if (millis - firstMillis >= LEAST_MILLIS && count - firstCount >= LEAST_COLLECTIONS) {
                System.err.write(error, 0, error.length);
                Runtime.getRuntime().halt(1);
            }
        }
    }
}
