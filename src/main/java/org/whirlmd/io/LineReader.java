package org.whirlmd.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.WhirlException;
import org.whirlmd.world.World;

/** The numbered lines of a UTF-8 text. */
public final class LineReader implements AutoCloseable {
    /** Far above real use: a potential's table of 100,000 numbers fits on one line. */
    static final int MAX_LINE_BYTES = 1 << 22;

    /** Deflate cannot do better. */
    private static final int BEST_COMPRESSION = 1032;

    private static final int MESSAGE_HEAD = 400, MESSAGE_TAIL = 100;

    /** Stops a line that has no end before it fills the heap. */
    private final class Guard extends FilterInputStream {
        private int lineBytes;

        Guard(InputStream source) {
            super(source);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = super.read(into, offset, length), start = count;
            while (start > 0 && into[offset + start - 1] != '\n' && into[offset + start - 1] != '\r') {
                start--;
            }
            lineBytes = (start > 0 ? 0 : lineBytes) + count - start;
            if (lineBytes > MAX_LINE_BYTES) {
                number++;
                throw refusal("is longer than " + (MAX_LINE_BYTES >> 20) + " MiB");
            }
            return count;
        }
    }

    private interface Opener {
        InputStream open() throws IOException;
    }

    private final BufferedReader reader;
    private final String name;
    private int number;

    /** Reads a stream, which messages call by this name. */
    public LineReader(InputStream stream, String name) {
        this.reader = new BufferedReader(new InputStreamReader(new Guard(stream), UTF_8));
        this.name = name;
    }

    /** A file whose name ends in {@code .gz} is decompressed. */
    public static LineReader open(Path file) {
        return open(file, () -> World.read(file));
    }

    /** Only the first process gets the lines. If it cannot open the file, all fail. */
    static LineReader openOnFirst(Ranks ranks, Path file) {
        return ranks.agree(() -> ranks.rank() == 0
                ? open(file, () -> Pieces.open(ranks, file))
                : new LineReader(InputStream.nullInputStream(), file.toString()));
    }

    private static LineReader open(Path file, Opener opener) {
        boolean compressed = FileNames.isCompressed(file.toString());
        try {
            InputStream stream = opener.open();
            try {
                return new LineReader(compressed ? new GZIPInputStream(stream, 1 << 16) : stream, file.toString());
            } catch (IOException e) {
                stream.close();
                throw e;
            }
        } catch (IOException e) {
            throw FileErrors.cannot("read", file, e);
        }
    }

    /** The next line, or null at the end. */
    public @Nullable String next() {
        try {
            String line = reader.readLine();
            if (line == null) {
                return null;
            }
            number = Math.max(number, number + 1);
            if (line.indexOf(0) >= 0) {
                throw refusal("has a zero byte: the file is binary, damaged, or in UTF-16 instead of UTF-8");
            }
            return number == 1 && line.startsWith("\uFEFF") ? line.substring(1) : line;
        } catch (IOException e) {
            throw FileErrors.cannot("read", name, e);
        }
    }

    private WhirlException refusal(String fault) {
        return new WhirlException("Line " + number + " of " + name + " " + fault);
    }

    /**
     * An error about a line of this text. It may have quoted anything, so it is cut to a readable length, and loses the characters that would steer a terminal.
     *
     * @hidden
     */
    public WhirlException blame(int line, WhirlException fault) {
        String message = String.valueOf(fault.getMessage());
        if (message.length() > MESSAGE_HEAD + MESSAGE_TAIL) {
            message = message.substring(0, MESSAGE_HEAD) + " ... " + message.substring(message.length() - MESSAGE_TAIL);
        }
        return new WhirlException(name + ":" + Math.max(1, line) + ": " + message.replaceAll("\\p{Cc}", "?"), fault);
    }

    /** The most bytes of text that the first process's file can hold. A pipe has no limit. */
    static long mostBytes(Path file) {
        long ratio = FileNames.isCompressed(file.toString()) ? BEST_COMPRESSION : 1;
        return World.integer(
                () -> file.toFile().isFile() ? ratio * file.toFile().length() : Long.MAX_VALUE);
    }

    /** Whether more text has arrived, so that reading it does not wait for its writer. */
    public boolean isReady() {
        try {
            return reader.ready();
        } catch (IOException e) {
            throw FileErrors.cannot("read", name, e);
        }
    }

    public String name() {
        return name;
    }

    /** The number of the line last read, from 1. */
    public int number() {
        return number;
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw FileErrors.cannot("close", name, e);
        }
    }
}
