package org.whirlmd.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.SourceLines;
import org.whirlmd.model.WhirlException;

/**
 * The lines of a data file that hold more than a comment. The first process reads them. It tells all the others the header
 * and the short sections, and deals out the long ones.
 */
final class DataLines {
    private static final int BATCH_ROWS = 1 << 16, BATCH_CHARACTERS = 1 << 22;

    /** Takes one line of a section, with its index among those that this process gets. */
    interface Row {
        void read(Fields fields, int row);
    }

    /** Some lines and their numbers. An empty line stands for the end of the file. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Batch(String[] lines, int[] numbers) {
        byte[] pack(int from, int to) {
            byte[] text =
                    String.join("\n", Arrays.asList(lines).subList(from, to)).getBytes(UTF_8);
            ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * (1 + to - from) + text.length);
            bytes.asIntBuffer().put(to - from).put(numbers, from, to - from);
            return bytes.put(bytes.limit() - text.length, text).array();
        }

        static Batch unpack(byte[] bytes) {
            int[] numbers = new int[ByteBuffer.wrap(bytes).getInt()];
            ByteBuffer.wrap(bytes).asIntBuffer().get(1, numbers);
            int start = Integer.BYTES * (1 + numbers.length);
            return new Batch(new String(bytes, start, bytes.length - start, UTF_8).split("\n", -1), numbers);
        }

        int size() {
            return numbers.length;
        }

        boolean endsFile() {
            return size() > 0 && lines[size() - 1].isEmpty();
        }
    }

    /** The line that {@link #advance} moved to. */
    final Fields fields = new Fields();

    final Ranks ranks;

    /** On all but the first process it is empty. */
    private final LineReader reader;

    private final boolean countsFitFile;
    private final Map<Object, Integer> coefficientLines = new HashMap<>();
    private @Nullable String peeked;

    /** The line after a section's name, which the format leaves free. Files that start their rows there are read too. */
    private int captionLine;

    private int sectionLine;

    private int number = 1;

    DataLines(LineReader reader) {
        this(reader, Ranks.ALONE, false);
    }

    /** @param countsFitFile whether the header's counts have been checked against the length of the file */
    DataLines(LineReader reader, Ranks ranks, boolean countsFitFile) {
        this.reader = reader;
        this.ranks = ranks;
        this.countsFitFile = countsFitFile;
    }

    /** The number of the line that an error is about. */
    int number() {
        return number;
    }

    /** Notes that this line has the coefficients with a key. */
    void noteCoefficients(Object key) {
        coefficientLines.put(key, number);
    }

    SourceLines sourceLines() {
        return new SourceLines(reader.name(), coefficientLines);
    }

    void blame(int line) {
        number = line;
    }

    String title() {
        Batch title = tell(ranks.agree(() -> {
            String line = reader.next();
            if (line == null && ranks.rank() == 0) {
                throw new WhirlException("The file is empty");
            }
            return new Batch(new String[] {line == null ? "" : line}, new int[] {1});
        }));
        return title.lines[0];
    }

    /** Returns whether there is another line. */
    boolean advance() {
        Batch line = tell(read(1));
        fields.split(line.lines[0]);
        return !line.endsFile();
    }

    /** How many fields the next line has. It remains the next. */
    int peekFields() {
        captionLine = sectionLine + 1;
        Batch line = tell(read(1));
        peeked = line.lines[0];
        fields.split(peeked);
        return fields.count();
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
        sectionLine = number;
    }

    /** Lets every process read all rows of a section, one after another. */
    void rows(String section, int count, Row rowReader) {
        captionLine = count > 0 ? sectionLine + 1 : 0;
        for (int row = 0; row < count; ) {
            Batch batch = tell(read(count - row));
            for (int index = 0; index < batch.size(); index++, row++) {
                number = batch.numbers[index];
                fields.split(batch.lines[index]);
                requireRow(fields, section, row, count);
                rowReader.read(fields, row);
            }
        }
    }

    /**
     * Lets each process read an even share of a section's rows, with several threads. Their errors wait in the result.
     *
     * @param makeRoom is told how many more rows are coming. Unless the count is vouched for, that is no more than have come
     */
    DataRows share(String section, int count, IntConsumer makeRoom, Row rowReader) {
        captionLine = count > 0 ? sectionLine + 1 : 0;
        int first = (int) ranks.evenStart(count, ranks.rank()),
                own = (int) ranks.evenStart(count, ranks.rank() + 1) - first;
        DataRows rows = new DataRows(this, makeRoom, (line, row) -> {
            requireRow(line, section, first + row, count);
            rowReader.read(line, row);
        });
        Queue<byte[]> dealt = ranks.isAlone() ? null : deal(count);
        while (rows.count() < own && rows.isSound() && (dealt == null || !dealt.isEmpty())) {
            Batch batch = dealt == null ? read(own - rows.count()) : Batch.unpack(dealt.remove());
            rows.add(batch, countsFitFile ? own : (int) Math.min(own, 2L * rows.count() + batch.size()));
        }
        return rows;
    }

    /** Each process keeps its text until all have theirs, so that none waits while another parses. */
    private Queue<byte[]> deal(int count) {
        Queue<byte[]> dealt = new ArrayDeque<>();
        for (long done = 0; done < count; ) {
            Batch batch = read((int) (count - done));
            long start = done;
            byte[] own = ranks.link()
                    .scatter(IntStream.range(0, ranks.rank() == 0 ? ranks.size() : 0)
                            .mapToObj(rank -> batch.pack(
                                    Math.clamp(ranks.evenStart(count, rank) - start, 0, batch.size()),
                                    Math.clamp(ranks.evenStart(count, rank + 1) - start, 0, batch.size())))
                            .toList());
            if (own.length > Integer.BYTES) {
                dealt.add(own);
            }
            done = ranks.max(batch.endsFile() ? count : done + batch.size());
        }
        return dealt;
    }

    private static void requireRow(Fields line, String section, int row, int count) {
        if (line.hasOnlyWords()) {
            throw new WhirlException("The " + section + " section ends after " + row + " of its " + count + " lines");
        }
    }

    private Batch tell(Batch ofFirst) {
        return ranks.isAlone() ? ofFirst : Batch.unpack(ranks.link().broadcast(ofFirst.pack(0, ofFirst.size()), 0));
    }

    /** On the first process, at least one line and at most so many. */
    private Batch read(int most) {
        try {
            return ranks.agree(() -> readHere(ranks.rank() == 0 ? Math.min(most, BATCH_ROWS) : 0));
        } finally {
            number = ranks.max(Math.max(1, reader.number()));
        }
    }

    private Batch readHere(int most) {
        List<String> lines = new ArrayList<>(most);
        int[] numbers = new int[most];
        for (int characters = 0; lines.size() < most && characters < BATCH_CHARACTERS; ) {
            String line = next();
            numbers[lines.size()] = Math.max(1, reader.number());
            lines.add(line);
            characters += line.isEmpty() ? BATCH_CHARACTERS : line.length();
        }
        return new Batch(lines.toArray(String[]::new), Arrays.copyOf(numbers, lines.size()));
    }

    private String next() {
        String line = peeked == null ? reader.next() : peeked;
        peeked = null;
        while (line != null && (Fields.isBlank(line) || (reader.number() == captionLine && !Fields.hasNumber(line)))) {
            line = reader.next();
        }
        return line == null ? "" : line;
    }
}
