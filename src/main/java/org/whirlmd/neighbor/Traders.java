package org.whirlmd.neighbor;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.whirlmd.model.Ranks;

/** Processes that share a mesh. All must make the same calls. */
public interface Traders {
    /** An all-to-all. Both sides hold a block for each process, in the order of ranks. */
    interface Trade {
        void run(MemorySegment outgoing, MemorySegment incoming);

        /** Makes the next run settle the lengths, as the first does. Either all processes do that in a run, or none. */
        default void reroute() {}
    }

    int rank();

    int count();

    /** Replaces the first values by their sums over all processes. */
    void sum(double[] values, int count);

    /** Describes a trade in which this process sends each one so many bytes. That alone is no collective. */
    Trade route(long[] bytes);

    /** For work between steps, which may allocate its messages. */
    static Traders of(Ranks ranks) {
        return new Traders() {
            @Override
            public int rank() {
                return ranks.rank();
            }

            @Override
            public int count() {
                return ranks.size();
            }

            @Override
            public void sum(double[] values, int count) {
                System.arraycopy(ranks.sum(Arrays.copyOf(values, count)), 0, values, 0, count);
            }

            @Override
            public Trade route(long[] bytes) {
                return ranks.isAlone()
                        ? (outgoing, incoming) -> incoming.copyFrom(outgoing.asSlice(0, bytes[0]))
                        : (outgoing, incoming) -> trade(ranks, bytes, outgoing, incoming);
            }
        };
    }

    private static void trade(Ranks ranks, long[] bytes, MemorySegment outgoing, MemorySegment incoming) {
        List<byte[]> blocks = new ArrayList<>();
        long sent = 0, received = 0;
        for (long length : bytes) {
            blocks.add(outgoing.asSlice(sent, length).toArray(ValueLayout.JAVA_BYTE));
            sent += length;
        }
        for (byte[] block : ranks.link().allToAll(blocks)) {
            incoming.asSlice(received).copyFrom(MemorySegment.ofArray(block));
            received += block.length;
        }
    }
}
