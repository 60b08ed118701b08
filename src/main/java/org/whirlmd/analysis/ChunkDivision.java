package org.whirlmd.analysis;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Box;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Route;

/** The chunks at one step: a partition after limit and compression. Chunks count from 1. */
final class ChunkDivision {
    private final ChunkScheme.Partition partition;
    private final int count;
    /** The partition's numbers of the chunks that compression kept, rising. */
    private final int @Nullable [] kept;

    ChunkDivision(Snapshot now, ChunkScheme scheme, Chunks.Settings settings, IntPredicate eligible) {
        partition = scheme.partition(now, eligible);
        int limit = settings.limit() > 0 && scheme.coordinates() == 0 ? settings.limit() : Integer.MAX_VALUE;
        int highest = settings.limitsFirst() ? Math.min(limit, partition.count()) : partition.count();
        kept = settings.compresses()
                ? occupied(now, eligible, scheme.coordinates() > 0 ? 1 : Integer.MIN_VALUE, highest)
                : null;
        count = limit != Integer.MAX_VALUE && settings.limitIsExact()
                ? limit
                : Math.min(limit, kept == null ? highest : kept.length);
    }

    /** Bin 0 stands for none, whereas any value of an atom makes a chunk. */
    private int[] occupied(Snapshot now, IntPredicate eligible, int lowest, int highest) {
        int[] own = distinct(IntStream.range(0, now.atoms().count())
                .parallel()
                .filter(eligible)
                .map(partition.chunks(now))
                .filter(chunk -> chunk >= lowest && chunk <= highest));
        // One process weeds out the repeats of each number, before all get it.
        Ranks ranks = now.system().ranks();
        Route toKeepers = new Route(
                ranks,
                Arrays.stream(own)
                        .map(chunk -> Math.floorMod(chunk, ranks.size()))
                        .toArray());
        return distinct(Arrays.stream(ranks.concatenate(distinct(Arrays.stream(toKeepers.send(own, 1))))));
    }

    private static int[] distinct(IntStream chunks) {
        int[] sorted = chunks.sorted().toArray();
        return IntStream.range(0, sorted.length)
                .filter(at -> at == 0 || sorted[at] != sorted[at - 1])
                .map(at -> sorted[at])
                .toArray();
    }

    int count() {
        return count;
    }

    /** Maps an atom's index to its chunk now, or to {@code otherwise}. */
    IntUnaryOperator chunks(Snapshot now, int otherwise) {
        return partition.chunks(now).andThen(original -> {
            int chunk = kept == null ? original : Arrays.binarySearch(kept, original) + 1;
            return chunk >= 1 && chunk <= count ? chunk : otherwise;
        });
    }

    /** A chunk's number before compression; 0 for one that an exact limit added. */
    int original(int chunk) {
        return kept == null ? chunk : chunk <= kept.length ? kept[chunk - 1] : 0;
    }

    double[] center(int chunk) {
        return partition.center(original(chunk));
    }

    double volume(int chunk, Box box) {
        return partition.volume(original(chunk), box);
    }
}
