package org.whirlmd.cli;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.whirlmd.model.WhirlException;

/**
 * Turns the signals that ask a program to end into an orderly stop. A shutdown hook could not, since TornadoVM's own hook
 * frees the devices meanwhile.
 */
final class StopSignals {
    private static final int INTERRUPT = 2;
    private static final Map<String, Integer> NUMBERS = Map.of("HUP", 1, "INT", INTERRUPT, "TERM", 15);

    /** Shells report a death by signal as this plus its number. */
    private static final int SIGNALLED = 128;

    /** Launchers pass one Ctrl-C on, so it may arrive twice within this time. */
    private static final Duration ECHO = Duration.ofSeconds(1);

    /** A signal that has killed the reader of a pipe reaches its handler here within this time. */
    private static final Duration DELIVERY = Duration.ofMillis(250);

    /** When the first signal came. */
    private final CompletableFuture<Long> first = new CompletableFuture<>();

    /** The latest read of standard input. */
    private volatile CompletableFuture<Integer> waiting = new CompletableFuture<>();

    private volatile IntPredicate stop = _ -> false;

    /** Handlers for this process. The compiler refuses {@code sun.misc.Signal} by name, though the JDK supports it. */
    static StopSignals install() {
        StopSignals signals = new StopSignals();
        NUMBERS.forEach((name, number) -> {
            try {
                Class<?> signal = Class.forName("sun.misc.Signal"), handler = Class.forName("sun.misc.SignalHandler");
                MethodHandle receive = MethodHandles.insertArguments(
                        MethodHandles.lookup().bind(signals, "receive", MethodType.methodType(void.class, int.class)),
                        0,
                        number);
                signal.getMethod("handle", signal, handler)
                        .invoke(
                                null,
                                signal.getConstructor(String.class).newInstance(name),
                                MethodHandleProxies.asInterfaceInstance(
                                        handler, MethodHandles.dropArguments(receive, 0, signal)));
            } catch (ReflectiveOperationException unavailable) {
                // Windows has no SIGHUP, and -Xrs keeps all signals from Java.
            }
        });
        return signals;
    }

    /** {@code stop} gets the exit code, and returns whether it takes care of the end. If not, the process ends at once. */
    void sendTo(IntPredicate value) {
        stop = value;
    }

    void receive(int number) {
        long now = System.nanoTime();
        boolean insists = number == INTERRUPT && now - first.getNow(now) > ECHO.toNanos();
        if (insists || (!first.isDone() && !stop.test(SIGNALLED + number))) {
            System.exit(SIGNALLED + number);
        }
        first.complete(now);
        waiting.complete(-1);
    }

    /** A screen whose loss is no error after a signal: Ctrl-C also ends {@code tee}, and a hang-up the terminal. */
    Consumer<String> tolerating(Consumer<String> screen) {
        return text -> {
            try {
                screen.accept(text);
            } catch (WhirlException failedWrite) {
                if (!first.thenApply(_ -> true)
                        .completeOnTimeout(false, DELIVERY.toMillis(), TimeUnit.MILLISECONDS)
                        .join()) {
                    throw failedWrite;
                }
            }
        };
    }

    /** A stream that ends when a signal comes, even while it waits for its writer. */
    InputStream ending(InputStream source) {
        return new InputStream() {
            @Override
            public int available() throws IOException {
                return source.available();
            }

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                CompletableFuture<Integer> count = new CompletableFuture<>();
                waiting = count;
                if (first.isDone()) {
                    return -1;
                }
                Thread.ofVirtual().start(() -> {
                    try {
                        count.complete(source.read(into, offset, length));
                    } catch (IOException e) {
                        count.completeExceptionally(e);
                    }
                });
                try {
                    return count.join();
                } catch (CompletionException e) {
                    throw e.getCause() instanceof IOException failure ? failure : new IOException(e);
                }
            }
        };
    }
}
