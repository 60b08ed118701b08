package org.whirlmd.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.whirlmd.world.World;

/**
 * A text file of a header and blocks. Each is written at once. Every failure is an error that names the file.
 *
 * @hidden
 */
public final class ReportFile implements AutoCloseable {
    private final Path path;

    /** Only the first process has one. */
    private final @Nullable FileChannel channel;

    private final OptionalLong headerEnd;

    /** With {@code overwrite}, each block replaces the one before. */
    public ReportFile(Path path, boolean append, boolean overwrite, String header) {
        this.path = path;
        try {
            channel =
                    World.isFirst() ? FileChannel.open(path, CREATE, WRITE, append ? APPEND : TRUNCATE_EXISTING) : null;
            put(header);
            headerEnd = overwrite && channel != null ? OptionalLong.of(channel.position()) : OptionalLong.empty();
        } catch (IOException e) {
            throw FileErrors.cannot("write", path, e);
        }
    }

    public void write(CharSequence block) {
        try {
            if (channel != null && headerEnd.isPresent()) {
                channel.truncate(headerEnd.getAsLong());
            }
            put(block);
        } catch (IOException e) {
            throw FileErrors.cannot("write", path, e);
        }
    }

    /** Closes the file with a last text. */
    public void finish(String footer) {
        try (channel) {
            put(footer);
        } catch (IOException e) {
            throw FileErrors.cannot("write", path, e);
        }
    }

    @Override
    public void close() {
        finish("");
    }

    private void put(CharSequence text) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(text.toString().getBytes(UTF_8));
        while (channel != null && bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }
}
