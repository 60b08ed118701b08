package org.whirlmd.io;

import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.WhirlException;

/** The lines of a data file that hold more than a comment. Long sections are parsed in parallel. */
final class DataLines {
    private static final int SLICE_ROWS = 1024;
    private static final int BATCH_ROWS = 64 * SLICE_ROWS;

    /** Takes one line of a section, with its index in that section. */
    interface Row {
        void read(Fields fields, int row);
    }

    private record Fault(int number, WhirlException cause) {}

    /** The line that {@link #advance} moved to. */
    final Fields fields = new Fields();

    private final LineReader reader;
    private int faultyLine;

    DataLines(LineReader reader) {
        this.reader = reader;
    }

    /** The number of the line that an error is about. */
    int number() {
        return faultyLine > 0 ? faultyLine : Math.max(1, reader.number());
    }

    String title() {
        String title = reader.next();
        if (title == null) {
            throw new WhirlException("The file is empty");
        }
        return title;
    }

    /** Returns whether there is another line. */
    boolean advance() {
        String line = next();
        fields.split(line == null ? "" : line);
        return line != null;
    }

    /** Checks that the line names a section for the first time, and adds it to those seen. */
    void requireNewSection(Set<String> seen) {
        String name = fields.textFrom(0);
        if (!fields.isWord(0)) {
            throw new WhirlException("Expected a section name, not '" + name
                    + "': the last section has more lines than the header counts");
        }
        if (!seen.add(name)) {
            throw new WhirlException("'" + name + "' appears twice");
        }
    }

    /** Reads the rows of a section from one index up to its count, one after another. */
    void rows(String section, int from, int to, int count, Row reader) {
        for (int row = from; row < to; row++) {
            advance();
            requireRow(fields, section, row, count);
            reader.read(fields, row);
        }
    }

    /** Reads the rest of a section's rows with several threads. Of several errors, the first in the file is thrown. */
    void rowsInParallel(String section, int from, int count, Row rowReader) {
        String[] lines = new String[Math.min(BATCH_ROWS, count)];
        int[] numbers = new int[lines.length];
        for (int start = from; start < count; start += BATCH_ROWS) {
            int first = start;
            int size = Math.min(BATCH_ROWS, count - start);
            for (int index = 0; index < size; index++) {
                String line = next();
                lines[index] = line == null ? "" : line;
                numbers[index] = reader.number();
            }
            Optional<Fault> fault = IntStream.range(0, Math.ceilDiv(size, SLICE_ROWS))
                    .parallel()
                    .mapToObj(slice -> {
                        Fields own = new Fields();
                        for (int index = slice * SLICE_ROWS;
                                index < Math.min(size, (slice + 1) * SLICE_ROWS);
                                index++) {
                            try {
                                own.split(lines[index]);
                                requireRow(own, section, first + index, count);
                                rowReader.read(own, first + index);
                            } catch (WhirlException e) {
                                return Optional.of(new Fault(numbers[index], e));
                            }
                        }
                        return Optional.<Fault>empty();
                    })
                    .flatMap(Optional::stream)
                    .findFirst();
            if (fault.isPresent()) {
                faultyLine = fault.get().number();
                throw fault.get().cause();
            }
        }
    }

    private static void requireRow(Fields line, String section, int row, int count) {
        if (line.hasOnlyWords()) {
            throw new WhirlException("The " + section + " section ends after " + row + " of its " + count + " lines");
        }
    }

    private @Nullable String next() {
        for (String line = reader.next(); line != null; line = reader.next()) {
            if (!Fields.isBlank(line)) {
                return line;
            }
        }
        return null;
    }
}
