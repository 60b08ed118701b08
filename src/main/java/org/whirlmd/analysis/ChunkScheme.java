package org.whirlmd.analysis;

import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.whirlmd.model.Box;

/** A way to divide atoms into {@link Chunks}. */
public interface ChunkScheme {
    /** A scheme as laid out at one step. Chunks count from 1. */
    interface Partition {
        int count();

        /** Maps an atom's index to its chunk now, which may be out of range. Any thread may use the function. */
        IntUnaryOperator chunks(Snapshot now);

        /** The middle of a spatial bin. */
        default double[] center(int chunk) {
            return new double[0];
        }

        /** That of a spatial bin, or else of the box. */
        default double volume(int chunk, Box box) {
            return box.volume();
        }
    }

    /** Lays the chunks out for the atoms that pass the test. */
    Partition partition(Snapshot now, IntPredicate eligible);

    /** The length of {@link Partition#center}: 0 unless chunks are spatial bins. */
    default int coordinates() {
        return 0;
    }

    /** One chunk for each atom type. */
    static ChunkScheme byType() {
        return (now, eligible) -> new Numbered(now.system().types(), later -> {
            int[] types = later.atoms().types();
            return atom -> types[atom];
        });
    }

    /** Each atom's value, less its fraction, is its chunk. */
    static ChunkScheme byValue(AtomColumn column) {
        Function<Snapshot, IntUnaryOperator> numbers = now -> {
            double[] values = now.remember(column, "chunks", double[].class, () -> column.values(now));
            return atom -> (int) values[atom];
        };
        return (now, eligible) -> new Numbered(
                now.system()
                        .ranks()
                        .max(IntStream.range(0, now.atoms().count())
                                .parallel()
                                .filter(eligible)
                                .map(numbers.apply(now))
                                .reduce(1, Math::max)),
                numbers);
    }

    /** Chunks that have no place in space. */
    record Numbered(int count, Function<Snapshot, IntUnaryOperator> numbers) implements Partition {
        @Override
        public IntUnaryOperator chunks(Snapshot now) {
            return numbers.apply(now);
        }
    }
}
