package org.whirlmd.device;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;

/** A thread that talks to the other processes while its caller waits for a graph. It starts with its first use. */
final class Errand implements AutoCloseable {
    private final ExecutorService thread = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("whirl-messages").daemon().factory());

    /** Does both at once, and returns the answer of the first. */
    boolean during(BooleanSupplier messages, Runnable launch) {
        CompletableFuture<Boolean> answer = CompletableFuture.supplyAsync(messages::getAsBoolean, thread);
        try {
            launch.run();
        } finally {
            // Only one thread at a time may use the communicator, also to report a failure.
            answer.exceptionally(_ -> false).join();
        }
        try {
            return answer.join();
        } catch (CompletionException wrapped) {
            if (wrapped.getCause() instanceof Error error) {
                throw error;
            }
            throw wrapped.getCause() instanceof RuntimeException failure ? failure : wrapped;
        }
    }

    @Override
    public void close() {
        thread.close();
    }
}
