package org.whirlmd.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import org.whirlmd.model.WhirlException;

/** Named lists of little-endian numbers or of words: the contents of a restart file. Reading a section removes it. */
final class Sections {
    private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT.withOrder(LITTLE_ENDIAN);
    private static final ValueLayout.OfDouble DOUBLE = ValueLayout.JAVA_DOUBLE.withOrder(LITTLE_ENDIAN);

    final SequencedMap<String, MemorySegment> byName = new LinkedHashMap<>();

    /** Adds a section of zeros. Unlike an array of bytes it may exceed 2 GiB. */
    MemorySegment allocate(String name, long bytes) {
        MemorySegment section = MemorySegment.ofArray(new long[Math.toIntExact(Math.ceilDiv(bytes, Long.BYTES))])
                .asSlice(0, bytes);
        if (byName.put(name, section) != null) {
            throw new WhirlException("The section '" + name + "' appears twice");
        }
        return section;
    }

    void putInts(String name, int[] values, int count) {
        MemorySegment.copy(values, 0, allocate(name, INT.byteSize() * count), INT, 0, count);
    }

    void putDoubles(String name, double[] values, int count) {
        MemorySegment.copy(values, 0, allocate(name, DOUBLE.byteSize() * count), DOUBLE, 0, count);
    }

    void putDoubles(String name, double... values) {
        putDoubles(name, values, values.length);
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
        allocate(name, bytes.length).copyFrom(MemorySegment.ofArray(bytes));
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    int[] ints(String name) {
        return take(name).toArray(INT);
    }

    double[] doubles(String name) {
        return take(name).toArray(DOUBLE);
    }

    /** Fills the start of an array from a section of exactly this many numbers. */
    void read(String name, int[] target, int count) {
        MemorySegment.copy(take(name, INT.byteSize() * count), INT, 0, target, 0, count);
    }

    void read(String name, double[] target, int count) {
        MemorySegment.copy(take(name, DOUBLE.byteSize() * count), DOUBLE, 0, target, 0, count);
    }

    List<String> words(String name) {
        List<String> parts = List.of(new String(take(name).toArray(JAVA_BYTE), UTF_8).split("\0", -1));
        return parts.subList(0, parts.size() - 1);
    }

    private MemorySegment take(String name, long bytes) {
        MemorySegment section = take(name);
        if (section.byteSize() != bytes) {
            throw new WhirlException(
                    "The section '" + name + "' has " + section.byteSize() + " bytes instead of " + bytes);
        }
        return section;
    }

    private MemorySegment take(String name) {
        MemorySegment section = byName.remove(name);
        if (section == null) {
            throw new WhirlException("The section '" + name + "' is missing");
        }
        return section;
    }
}
