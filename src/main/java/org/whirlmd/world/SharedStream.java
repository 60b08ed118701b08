package org.whirlmd.world;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * The first process's stream, broadcast piece by piece as it is needed. Every call has the same result on all processes,
 * so that readers on top of it ask for the next piece together.
 */
final class SharedStream extends InputStream {
    private static final int PIECE_BYTES = 1 << 18;

    /** Only the first process's is read. */
    private InputStream source;

    private ByteArrayInputStream piece = new ByteArrayInputStream(new byte[0]);

    SharedStream(InputStream source) {
        this.source = source;
    }

    static SharedStream open(Path file) throws IOException {
        SharedStream shared = new SharedStream(InputStream.nullInputStream());
        World.ask(() -> {
            shared.source = Files.newInputStream(file);
            return new byte[0];
        });
        return shared;
    }

    @Override
    public int read() throws IOException {
        return unread().read();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        return length == 0 ? 0 : unread().read(into, offset, length);
    }

    @Override
    public int available() throws IOException {
        return piece.available() > 0 ? piece.available() : (int) World.askInteger(this::waitingBytes);
    }

    /** Java cannot ask a pipe that was opened by name, and its readers take that for nothing having arrived. */
    private long waitingBytes() {
        try {
            return source.available();
        } catch (IOException unseekable) {
            return 0;
        }
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    /** A piece is what one read gives, since the writer of a pipe may be waiting for results. An empty one is the end. */
    private ByteArrayInputStream unread() throws IOException {
        if (piece.available() == 0) {
            piece = new ByteArrayInputStream(World.ask(() -> {
                byte[] bytes = new byte[PIECE_BYTES];
                return Arrays.copyOf(bytes, Math.max(0, source.read(bytes)));
            }));
        }
        return piece;
    }
}
