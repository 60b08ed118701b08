package org.whirlmd.io;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.WhirlException;

/** One process's share of a long section. Of the errors that all find, {@link #finish} throws the first in the file. */
final class DataRows {
    private static final int SLICE_ROWS = 1024;

    private record Fault(int row, WhirlException cause) {}

    private final DataLines lines;
    private final IntConsumer makeRoom;
    private final DataLines.Row reader;

    /** The line of each row that there is room for. */
    private int[] numbers = {};

    private int count;
    private @Nullable Fault fault;

    DataRows(DataLines lines, IntConsumer makeRoom, DataLines.Row reader) {
        this.lines = lines;
        this.makeRoom = makeRoom;
        this.reader = reader;
    }

    int count() {
        return count;
    }

    boolean isSound() {
        return fault == null;
    }

    /** Reads the next rows. If they do not fit, it first makes room for so many in all. */
    void add(DataLines.Batch batch, int capacity) {
        int first = count;
        if (first + batch.size() > numbers.length) {
            try {
                makeRoom.accept(capacity - numbers.length);
            } catch (WhirlException tooMany) {
                numbers = Arrays.copyOf(numbers, first + 1);
                numbers[first] = batch.numbers()[0];
                fault = new Fault(first, tooMany);
                return;
            }
            numbers = Arrays.copyOf(numbers, capacity);
        }
        System.arraycopy(batch.numbers(), 0, numbers, first, batch.size());
        count += batch.size();
        fault = IntStream.range(0, Math.ceilDiv(batch.size(), SLICE_ROWS))
                .parallel()
                .mapToObj(slice -> read(batch, slice * SLICE_ROWS, first))
                .flatMap(Optional::stream)
                .findFirst()
                .orElse(null);
    }

    private Optional<Fault> read(DataLines.Batch batch, int start, int first) {
        Fields fields = new Fields();
        for (int index = start; index < Math.min(batch.size(), start + SLICE_ROWS); index++) {
            try {
                fields.split(batch.lines()[index]);
                reader.read(fields, first + index);
            } catch (WhirlException e) {
                return Optional.of(new Fault(first + index, e));
            }
        }
        return Optional.empty();
    }

    /** Adds an error, which comes before any that was found in the same row. */
    void refuse(int row, String message) {
        if (fault == null || row <= fault.row) {
            fault = new Fault(row, new WhirlException(message));
        }
    }

    /** A collective. */
    void finish() {
        Fault own = fault;
        long line = lines.ranks.min(own == null ? Long.MAX_VALUE : numbers[own.row]);
        lines.ranks.check(() -> {
            if (line != Long.MAX_VALUE) {
                lines.blame((int) line);
            }
            if (own != null) {
                throw own.cause;
            }
        });
    }
}
