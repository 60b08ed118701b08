package org.whirlmd.world;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.WhirlException;

/**
 * The processes that run the calling thread's script. Only the first touches files, clocks and the environment, and it
 * tells the others what it finds, so that all take the same way. A thread that has not {@linkplain #join joined} a job
 * is alone, and so is its own first process.
 *
 * <p>The methods that return an answer, and {@link #meet} and {@link #requireSame}, are collectives: all processes must
 * call them in the same order.
 */
public final class World {
    @FunctionalInterface
    interface Question<T, E extends Exception> {
        T answer() throws E;
    }

    private static final ScopedValue<Ranks> RANKS = ScopedValue.newInstance();
    private static final byte ANSWERED = 0, FAILED = 1;

    private World() {}

    /** Does a process's part of a job, and returns its result. */
    public static int join(Ranks ranks, IntSupplier part) {
        return ScopedValue.where(RANKS, ranks).call(part::getAsInt);
    }

    public static int size() {
        return job().size();
    }

    public static int rank() {
        return job().rank();
    }

    /** The processes among which the atoms of a file are divided. */
    public static Ranks ranks() {
        return job();
    }

    public static boolean isAlone() {
        return size() == 1;
    }

    /** Whether this is the process that writes. */
    public static boolean isFirst() {
        return rank() == 0;
    }

    /** Lets the first process do something as if it were alone. The others do not wait for it. */
    public static void onFirst(Runnable action) {
        if (isFirst()) {
            ScopedValue.where(RANKS, Ranks.ALONE).run(action);
        }
    }

    /** The first process's answer. It works that out as if it were alone; if it fails, all do. */
    public static String text(Supplier<String> question) {
        return isAlone() ? question.get() : new String(ask(() -> question.get().getBytes(UTF_8)), UTF_8);
    }

    /** Like {@link #text}. */
    public static Optional<String> optionalText(Supplier<Optional<String>> question) {
        String marked = text(() -> question.get().map(text -> "+" + text).orElse(""));
        return marked.isEmpty() ? Optional.empty() : Optional.of(marked.substring(1));
    }

    /** Like {@link #text}. */
    public static Path path(Supplier<Path> question) {
        return isAlone() ? question.get() : Path.of(text(() -> question.get().toString()));
    }

    /** Like {@link #text}. */
    public static long integer(LongSupplier question) {
        return isAlone() ? question.getAsLong() : askInteger(question::getAsLong);
    }

    /** Like {@link #text}. */
    public static double real(DoubleSupplier question) {
        return Double.longBitsToDouble(integer(() -> Double.doubleToRawLongBits(question.getAsDouble())));
    }

    /** Like {@link #text}. */
    public static boolean truth(BooleanSupplier question) {
        return integer(() -> question.getAsBoolean() ? 1 : 0) != 0;
    }

    /** The first process's {@link System#nanoTime}. */
    public static long nanoTime() {
        return integer(System::nanoTime);
    }

    /** The size of the first process's file. */
    public static long sizeOf(Path file) throws IOException {
        return askInteger(() -> Files.size(file));
    }

    /** Opens the first process's file. All must then read alike. */
    public static InputStream read(Path file) throws IOException {
        return isAlone() ? Files.newInputStream(file) : SharedStream.open(file);
    }

    /** The first process's stream. All must read alike. */
    public static InputStream share(InputStream own) {
        return isAlone() ? own : new SharedStream(own);
    }

    /** Whether something holds on every process. */
    public static boolean everywhere(boolean holds) {
        return least(holds ? 1 : 0) == 1;
    }

    /** The least of the processes' values. */
    public static long least(long value) {
        return job().min(value);
    }

    /** The sum of the processes' values. */
    public static long sum(long value) {
        return job().sum(value);
    }

    /** Returns when all processes have come this far. */
    public static void meet() {
        least(0);
    }

    /** Fails on all processes unless they have the same text. */
    public static void requireSame(String text, String complaint) {
        long[] bounds = job().fold(new long[] {text.hashCode(), -(long) text.hashCode()}, Ranks.Fold.MIN);
        if (bounds[0] != -bounds[1]) {
            throw new WhirlException(complaint);
        }
    }

    static <E extends Exception> long askInteger(Question<Long, E> question) throws E {
        return Long.parseLong(new String(ask(() -> question.answer().toString().getBytes(UTF_8)), UTF_8));
    }

    static <E extends Exception> byte[] ask(Question<byte[], E> question) throws E {
        Ranks.Link link = job().link();
        if (isAlone()) {
            return question.answer();
        }
        if (link.rank() > 0) {
            byte[] reply = link.broadcast(new byte[0], 0);
            byte[] contents = Arrays.copyOf(reply, reply.length - 1);
            if (reply[contents.length] == FAILED) {
                throw new WhirlException(new String(contents, UTF_8));
            }
            return contents;
        }
        byte[] answer;
        try {
            answer = ScopedValue.where(RANKS, Ranks.ALONE).call(question::answer);
        } catch (Exception failure) {
            reply(link, String.valueOf(failure.getMessage()).getBytes(UTF_8), FAILED);
            throw failure;
        }
        reply(link, answer, ANSWERED);
        return answer;
    }

    private static void reply(Ranks.Link link, byte[] contents, byte outcome) {
        byte[] reply = Arrays.copyOf(contents, contents.length + 1);
        reply[contents.length] = outcome;
        link.broadcast(reply, 0);
    }

    private static Ranks job() {
        return RANKS.orElse(Ranks.ALONE);
    }
}
