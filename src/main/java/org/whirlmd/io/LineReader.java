package org.whirlmd.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Ranks;
import org.whirlmd.world.World;

/** The numbered lines of a UTF-8 text. */
public final class LineReader implements AutoCloseable {
    private interface Opener {
        InputStream open() throws IOException;
    }

    private final BufferedReader reader;
    private final String name;
    private int number;

    /** Reads a stream, which messages call by this name. */
    public LineReader(InputStream stream, String name) {
        this.reader = new BufferedReader(new InputStreamReader(stream, UTF_8));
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
            return ++number == 1 && line.startsWith("\uFEFF") ? line.substring(1) : line;
        } catch (IOException e) {
            throw FileErrors.cannot("read", name, e);
        }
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
