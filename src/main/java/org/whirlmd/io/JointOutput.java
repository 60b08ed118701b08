package org.whirlmd.io;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Ranks;
import org.whirlmd.world.World;

/**
 * A file that all processes write in step. What is the same on all goes into it once.
 *
 * @param file null on all but the first process
 */
record JointOutput(Ranks ranks, @Nullable OutputFile file) {
    /** Like {@link OutputFile#replace}. */
    static void replace(Ranks ranks, Path path, int level, Consumer<JointOutput> contents) {
        if (World.isFirst()) {
            OutputFile.replace(path, level, file -> contents.accept(new JointOutput(ranks, file)));
        } else {
            contents.accept(new JointOutput(ranks, null));
        }
    }

    /** Starts output in the background. Several processes do it at once instead, as only this thread may send messages. */
    static void start(Ranks ranks, BackgroundWriter writer, Runnable output) {
        if (ranks.isAlone()) {
            writer.start(output);
        } else {
            output.run();
        }
    }

    void write(CharSequence text) {
        onFirst(own -> own.write(text));
    }

    /** Takes what has been put into an {@link OutputFile#buffer}. */
    void write(ByteBuffer filled) {
        onFirst(own -> own.write(filled));
    }

    void write(byte[] bytes) {
        write(ByteBuffer.wrap(bytes).position(bytes.length));
    }

    /** Writes the blocks of one process after those of another. All make theirs at the same time, with several threads. */
    void writeShares(int blocks, IntFunction<ByteBuffer> block) {
        if (ranks.isAlone()) {
            onFirst(own -> own.writeBlocks(0, blocks, block));
        } else {
            Pieces.gather(ranks, ranks.agree(() -> join(blocks, block)), this::write);
        }
    }

    void onFirst(Consumer<OutputFile> action) {
        if (file != null) {
            action.accept(file);
        }
    }

    private static MemorySegment join(int count, IntFunction<ByteBuffer> block) {
        List<ByteBuffer> blocks =
                IntStream.range(0, count).parallel().mapToObj(block).toList();
        MemorySegment share =
                Pieces.allocate(blocks.stream().mapToLong(ByteBuffer::position).sum());
        long at = 0;
        for (ByteBuffer filled : blocks) {
            MemorySegment.copy(MemorySegment.ofBuffer(filled.flip()), 0, share, at, filled.limit());
            at += filled.limit();
        }
        return share;
    }
}
