package org.whirlmd.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.WhirlException;

/** Named lists of little-endian numbers or of words: the contents of a restart file. Reading a section removes it. */
final class Sections {
    private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT.withOrder(LITTLE_ENDIAN);
    private static final ValueLayout.OfDouble DOUBLE = ValueLayout.JAVA_DOUBLE.withOrder(LITTLE_ENDIAN);

    /**
     * @param share all of it, unless it is divided
     * @param bytes its length in the file
     */
    record Section(MemorySegment share, long bytes, boolean divided) {}

    final Ranks ranks;
    final SequencedMap<String, Section> byName = new LinkedHashMap<>();

    Sections(Ranks ranks) {
        this.ranks = ranks;
    }

    void put(String name, Section section) {
        if (byName.put(name, section) != null) {
            throw new WhirlException("The section '" + name + "' appears twice");
        }
    }

    private MemorySegment allocate(String name, long bytes, boolean divided) {
        MemorySegment share = Pieces.allocate(bytes);
        put(name, new Section(share, divided ? ranks.sum(bytes) : bytes, divided));
        return share;
    }

    /** The first numbers of an array, to follow those of earlier processes. It is a collective. */
    void putShare(String name, int[] values, int count) {
        MemorySegment.copy(values, 0, allocate(name, INT.byteSize() * count, true), INT, 0, count);
    }

    void putShare(String name, double[] values, int count) {
        MemorySegment.copy(values, 0, allocate(name, DOUBLE.byteSize() * count, true), DOUBLE, 0, count);
    }

    void putDoubles(String name, double... values) {
        MemorySegment.copy(
                values, 0, allocate(name, DOUBLE.byteSize() * values.length, false), DOUBLE, 0, values.length);
    }

    /** Each word is UTF-8 and ends with a zero byte. */
    void putWords(String name, List<String> words) {
        if (words.stream().anyMatch(word -> word.contains("\0"))) {
            throw new WhirlException("A name in the section '" + name + "' contains a zero byte");
        }
        byte[] bytes = words.stream()
                .map(word -> word + "\0")
                .collect(Collectors.joining())
                .getBytes(UTF_8);
        allocate(name, bytes.length, false).copyFrom(MemorySegment.ofArray(bytes));
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    /** How many int32s a section has in the file. It stays. */
    long countInts(String name) {
        return find(name).bytes / INT.byteSize();
    }

    /** This process's share. */
    int[] ints(String name) {
        return take(name, INT.byteSize() * countInts(name)).toArray(INT);
    }

    double[] doubles(String name) {
        return take(name, find(name).bytes / DOUBLE.byteSize() * DOUBLE.byteSize())
                .toArray(DOUBLE);
    }

    /** A section of exactly this many numbers. */
    double[] doubles(String name, int count) {
        return take(name, DOUBLE.byteSize() * count).toArray(DOUBLE);
    }

    /** Fills the start of an array with this process's share of a section that has exactly this many numbers. */
    void read(String name, int[] target, long total) {
        MemorySegment share = take(name, INT.byteSize() * total);
        MemorySegment.copy(share, INT, 0, target, 0, (int) (share.byteSize() / INT.byteSize()));
    }

    void read(String name, double[] target, long total) {
        MemorySegment share = take(name, DOUBLE.byteSize() * total);
        MemorySegment.copy(share, DOUBLE, 0, target, 0, (int) (share.byteSize() / DOUBLE.byteSize()));
    }

    List<String> words(String name) {
        List<String> parts =
                List.of(new String(take(name, find(name).bytes).toArray(JAVA_BYTE), UTF_8).split("\0", -1));
        if (!parts.getLast().isEmpty()) {
            throw malformed(name);
        }
        return parts.subList(0, parts.size() - 1);
    }

    /** A section of exactly this many words. */
    List<String> words(String name, int count) {
        List<String> words = words(name);
        if (words.size() != count) {
            throw new WhirlException("The section '" + name + "' has " + words.size() + " words instead of " + count);
        }
        return words;
    }

    /** The constant whose name a section's only word is, in lower case. */
    <E extends Enum<E>> E choice(String name, E[] constants) {
        String word = words(name, 1).getFirst();
        return Stream.of(constants)
                .filter(constant -> constant.name().toLowerCase(Locale.ROOT).equals(word))
                .findFirst()
                .orElseThrow(
                        () -> new WhirlException("The section '" + name + "' holds the unknown name '" + word + "'"));
    }

    static WhirlException malformed(String name) {
        return new WhirlException("The section '" + name + "' does not follow the restart format");
    }

    void requireBytes(String name, long bytes) {
        if (find(name).bytes != bytes) {
            throw new WhirlException(
                    "The section '" + name + "' has " + find(name).bytes + " bytes instead of " + bytes);
        }
    }

    private MemorySegment take(String name, long bytes) {
        requireBytes(name, bytes);
        MemorySegment share = find(name).share;
        byName.remove(name);
        return share;
    }

    private Section find(String name) {
        Section section = byName.get(name);
        if (section == null) {
            throw new WhirlException("The section '" + name + "' is missing");
        }
        return section;
    }
}
