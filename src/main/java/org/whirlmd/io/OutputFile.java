package org.whirlmd.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.whirlmd.world.World;

/** Buffered, perhaps compressed output on which every failure is an error that names the file. */
final class OutputFile implements AutoCloseable {
    /** In place of a gzip level. */
    static final int PLAIN = Integer.MIN_VALUE;

    private static final int BUFFER_BYTES = 1 << 16;
    private static final int BLOCKS_AT_ONCE = 4 * Runtime.getRuntime().availableProcessors();

    private interface Action {
        void run() throws IOException;
    }

    private final Path name;
    private final FileChannel channel;
    private final OutputStream stream;

    private OutputFile(Path file, Path name, boolean append, int level) throws IOException {
        this.name = name;
        channel = FileChannel.open(file, CREATE, WRITE, append ? APPEND : TRUNCATE_EXISTING);
        OutputStream buffered = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
        stream = level == PLAIN ? buffered : new Gzip(buffered, level);
    }

    static OutputFile open(Path file, boolean append, int level) {
        try {
            return new OutputFile(file, file, append, level);
        } catch (IOException e) {
            throw FileErrors.cannot("write", file, e);
        }
    }

    /** The gzip level that a file's name asks for. */
    static int levelFor(String file) {
        return FileNames.isCompressed(file) ? Deflater.DEFAULT_COMPRESSION : PLAIN;
    }

    /** Writes a whole file under another name and then renames it, so that a failure leaves the old one as it was. */
    static void replace(Path file, int level, Consumer<OutputFile> contents) {
        if (!World.isFirst()) {
            return;
        }
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            // A pipe or a terminal must not be renamed away.
            try (OutputFile output = open(file, false, level)) {
                contents.accept(output);
            }
            return;
        }
        try {
            Path target = Files.exists(file) ? file.toRealPath() : file;
            Path draft = target.resolveSibling(
                    ".whirl-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
            try {
                try (OutputFile output = new OutputFile(draft, file, false, level)) {
                    contents.accept(output);
                }
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw FileErrors.cannot("write", file, e);
        }
    }

    /** A buffer in the byte order of all binary files. */
    static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** A buffer that is filled with this text. */
    static ByteBuffer buffer(CharSequence text) {
        byte[] bytes = text.toString().getBytes(UTF_8);
        return ByteBuffer.wrap(bytes).position(bytes.length);
    }

    void write(CharSequence text) {
        write(buffer(text));
    }

    /** Writes what has been put into a {@link #buffer}. */
    @SuppressWarnings("ByteBufferBackingArray") // Those buffers start at the start of their arrays.
    void write(ByteBuffer filled) {
        attempt(() -> stream.write(filled.array(), 0, filled.position()));
    }

    /** Makes blocks in parallel, a few at a time, and writes them in order. */
    void writeBlocks(int from, int to, IntFunction<ByteBuffer> block) {
        for (int first = from; first < to; first += BLOCKS_AT_ONCE) {
            IntStream.range(first, Math.min(to, first + BLOCKS_AT_ONCE))
                    .parallel()
                    .mapToObj(block)
                    .toList()
                    .forEach(this::write);
        }
    }

    /** Replaces a number in a plain file. */
    void overwrite(long offset, int value) {
        flush();
        attempt(() -> channel.write(buffer(Integer.BYTES).putInt(value).flip(), offset));
    }

    /** Makes all output visible to other programs. */
    void flush() {
        attempt(stream::flush);
    }

    /** Makes all output to a regular file survive a crash of the machine. */
    void force() {
        flush();
        if (!Files.exists(name) || Files.isRegularFile(name)) {
            attempt(() -> channel.force(false));
        }
    }

    @Override
    public synchronized void close() {
        attempt(() -> {
            try (var _ = channel) {
                stream.close();
            }
        });
    }

    private void attempt(Action action) {
        try {
            action.run();
        } catch (IOException e) {
            throw FileErrors.cannot("write", name, e);
        }
    }

    private static final class Gzip extends GZIPOutputStream {
        Gzip(OutputStream target, int level) throws IOException {
            super(target, BUFFER_BYTES, true);
            def.setLevel(level);
        }
    }
}
