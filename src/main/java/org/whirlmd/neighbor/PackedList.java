package org.whirlmd.neighbor;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A full neighbour list built on the host, in the form in which it travels: for each atom a count and an offset, the
 * exclusive prefix sum of the counts, into one flat run of {@link Rows} entries. The run may be longer than 2^31.
 */
public final class PackedList {
    /** A chunk begins with three rows of this many values each: atom, count, and offset within the chunk. */
    public static final int HEADER_ROWS = 3;

    private static final int PER_WORD = Rows.perWord(Rows.RELATIVE);

    private int atoms;
    private long[] offsets = {0};
    private MemorySegment entries = MemorySegment.NULL;

    /** Lists the neighbours of the first {@code count} of the sorted atoms, on the common pool. */
    public void build(SortedAtoms sorted, int count, int[] omissions, double[] frame, int[] grid, int features) {
        Ranges.forEach(sorted.slots(), (from, to) -> sorted.link(from, to, omissions, features));
        atoms = count;
        offsets = offsets.length > count ? offsets : new long[count + 1];
        Map<Integer, int[]> runs = new ConcurrentHashMap<>();
        Ranges.forEach(
                count,
                (from, to) -> runs.put(from, listRange(from, to, sorted, omissions, frame, grid.clone(), features)));
        for (int atom = 0; atom < count; atom++) {
            offsets[atom + 1] += offsets[atom];
        }
        if (entries.byteSize() < Integer.BYTES * offsets[count]) {
            entries = Arena.ofAuto().allocate(ValueLayout.JAVA_INT, offsets[count] + offsets[count] / 8);
        }
        runs.entrySet().parallelStream()
                .forEach(run -> MemorySegment.copy(
                        run.getValue(),
                        0,
                        entries,
                        ValueLayout.JAVA_INT,
                        Integer.BYTES * offsets[run.getKey()],
                        run.getValue().length));
    }

    public int atoms() {
        return atoms;
    }

    public int count(int atom) {
        return (int) (offsets[atom + 1] - offsets[atom]);
    }

    /**
     * Writes as many atoms as fit a buffer, from {@code first} on: the three rows, then their entries.
     *
     * @return how many atoms that is; none if the first one's entries do not fit
     */
    public int writeChunk(int first, int[] buffer) {
        int count = 0;
        while (first + count < atoms
                && HEADER_ROWS * (count + 1L) + offsets[first + count + 1] - offsets[first] <= buffer.length) {
            count++;
        }
        for (int index = 0; index < count; index++) {
            buffer[index] = first + index;
            buffer[count + index] = count(first + index);
            buffer[2 * count + index] = HEADER_ROWS * count + (int) (offsets[first + index] - offsets[first]);
        }
        int length = (int) (offsets[first + count] - offsets[first]);
        MemorySegment.copy(
                entries, ValueLayout.JAVA_INT, Integer.BYTES * offsets[first], buffer, HEADER_ROWS * count, length);
        return count;
    }

    /** Returns a range's entries, and leaves each atom's count in the offset after its own. */
    private int[] listRange(
            int from, int to, SortedAtoms sorted, int[] omissions, double[] frame, int[] grid, int features) {
        int copyBits = Rows.copyBits(grid, features), size = 0;
        int[] run = new int[1024];
        long[] words = new long[Rows.PITCH], notes = new long[Rows.NOTES];
        grid[Frame.ROW_CAPACITY] = 1;
        for (int atom = from; atom < to; ) {
            int length = Rows.build(
                    atom,
                    0,
                    sorted.anchors,
                    sorted.starts,
                    sorted.tags(),
                    omissions,
                    frame,
                    grid,
                    words,
                    notes,
                    sorted.stride,
                    0,
                    Rows.RELATIVE,
                    features);
            if (length > grid[Frame.ROW_CAPACITY]) {
                grid[Frame.ROW_CAPACITY] = Rows.grown(length);
                words = new long[Rows.PITCH * grid[Frame.ROW_CAPACITY]];
                continue;
            }
            run = size + PER_WORD * length <= run.length ? run : Arrays.copyOf(run, 2 * (size + PER_WORD * length));
            int before = size;
            for (int index = 0; index < PER_WORD * length; index++) {
                run[size] = Rows.entry(
                        words[Rows.PITCH * (index / PER_WORD)], index % PER_WORD, atom << copyBits, Rows.RELATIVE);
                size += run[size] == atom << copyBits ? 0 : 1;
            }
            offsets[++atom] = (long) size - before;
        }
        return Arrays.copyOf(run, size);
    }
}
