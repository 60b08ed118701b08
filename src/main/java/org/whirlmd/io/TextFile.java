package org.whirlmd.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.whirlmd.world.World;

/**
 * Unbuffered UTF-8 output on which every failure is an error that names the file.
 *
 * @hidden
 */
public final class TextFile implements AutoCloseable {
    private final OutputStream stream;
    private final String name;

    /** Writes to a stream, which messages call by this name. */
    public TextFile(OutputStream stream, String name) {
        this.stream = stream;
        this.name = name;
    }

    /** On all processes but the first, the output is discarded. */
    public static TextFile open(Path file, boolean append) {
        if (!World.isFirst()) {
            return none();
        }
        try {
            return new TextFile(
                    Files.newOutputStream(file, CREATE, append ? APPEND : TRUNCATE_EXISTING), file.toString());
        } catch (IOException e) {
            throw FileErrors.cannot("write", file, e);
        }
    }

    /** An output that discards everything. */
    public static TextFile none() {
        return new TextFile(OutputStream.nullOutputStream(), "nothing");
    }

    public void write(CharSequence text) {
        try {
            stream.write(text.toString().getBytes(UTF_8));
        } catch (IOException e) {
            throw FileErrors.cannot("write", name, e);
        }
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException e) {
            throw FileErrors.cannot("write", name, e);
        }
    }
}
