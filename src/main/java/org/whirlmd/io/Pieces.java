package org.whirlmd.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.whirlmd.model.Ranks;
import org.whirlmd.world.World;

/** Streams bytes between the first process's file and the shares of all, so that it holds only a piece of the others'. */
final class Pieces {
    private static final int BYTES_PER_PROCESS = 1 << 18, MOST_BYTES = 1 << 22;

    private Pieces() {}

    /** The file for the first process, and nothing for the others. */
    static InputStream open(Ranks ranks, Path file) throws IOException {
        return ranks.isAlone()
                ? World.read(file)
                : ranks.rank() == 0 ? Files.newInputStream(file) : InputStream.nullInputStream();
    }

    /** Zeros. Unlike an array of bytes they may exceed 2 GiB. */
    static MemorySegment allocate(long bytes) {
        return MemorySegment.ofArray(new long[Math.toIntExact(Math.ceilDiv(bytes, Long.BYTES))])
                .asSlice(0, bytes);
    }

    /** Hands the first process's sink all shares, end to end. */
    static void gather(Ranks ranks, MemorySegment share, Consumer<byte[]> sink) {
        long[] starts = ranks.starts(share.byteSize());
        int piece = pieceBytes(ranks);
        for (long done = 0; done < starts[ranks.size()]; done += piece) {
            long from = Math.clamp(done - starts[ranks.rank()], 0, share.byteSize()),
                    to = Math.clamp(done + piece - starts[ranks.rank()], 0, share.byteSize());
            ranks.link()
                    .gather(share.asSlice(from, to - from).toArray(JAVA_BYTE))
                    .forEach(sink);
        }
    }

    /**
     * Fills the shares, end to end, from a source that gives the first process its next so many bytes. If that fails, all
     * do.
     */
    static void scatter(Ranks ranks, MemorySegment share, IntFunction<byte[]> source) {
        long[] starts = ranks.starts(share.byteSize());
        long filled = 0;
        for (long done = 0; done < starts[ranks.size()]; done += pieceBytes(ranks)) {
            long from = done;
            int size = (int) Math.min(pieceBytes(ranks), starts[ranks.size()] - done);
            byte[] own = ranks.link()
                    .scatter(ranks.agree(() -> ranks.rank() == 0 ? cut(source.apply(size), from, starts) : List.of()));
            MemorySegment.copy(own, 0, share, JAVA_BYTE, filled, own.length);
            filled += own.length;
        }
    }

    private static List<byte[]> cut(byte[] piece, long offset, long[] starts) {
        return IntStream.range(0, starts.length - 1)
                .mapToObj(rank -> {
                    int from = Math.clamp(starts[rank] - offset, 0, piece.length),
                            to = Math.clamp(starts[rank + 1] - offset, 0, piece.length);
                    return to - from == piece.length ? piece : Arrays.copyOfRange(piece, from, to);
                })
                .toList();
    }

    private static int pieceBytes(Ranks ranks) {
        return (int) Math.min((long) BYTES_PER_PROCESS * ranks.size(), MOST_BYTES);
    }
}
