package org.whirlmd.engine;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.lang.foreign.MemorySegment;

/**
 * What a back end that keeps its atoms has packed for other processes: an entry for each atom that leaves its brick, and
 * for each ghost of one that stays. An entry has a rank, the atom's slot, or -1 less that for a leaver, and the record that
 * {@link Cargo} would write; a leaver's is followed by its place. Entries go by negative names, unlike a cargo's atoms.
 *
 * @param leaverWidth the numbers in a leaver's record, with its place
 */
public record Dispatch(MemorySegment entries, int leaverWidth) {
    public static final Dispatch EMPTY = new Dispatch(MemorySegment.NULL, 0);

    /** Offsets in an entry. */
    public static final int RANK = 0, SLOT = 1, RECORD = 2;

    /** Hears where entries are bound. */
    public interface Addresses {
        void add(int rank, int name);
    }

    /** Names the entries of leavers, or else those of ghosts, in the order of their slots. */
    public void list(boolean leavers, Addresses addresses) {
        for (int at = 0; at < entries.byteSize() / Double.BYTES; ) {
            boolean leaves = entries.getAtIndex(JAVA_DOUBLE, (long) at + SLOT) < 0;
            if (leaves == leavers) {
                addresses.add((int) entries.getAtIndex(JAVA_DOUBLE, (long) at + RANK), -1 - at);
            }
            at += RECORD + (leaves ? leaverWidth : Cargo.GHOST_WIDTH);
        }
    }

    public int slot(int name) {
        int slot = (int) entries.getAtIndex(JAVA_DOUBLE, -1L - name + SLOT);
        return slot < 0 ? -1 - slot : slot;
    }

    /** Copies an entry's record, which is so wide. */
    public void write(int name, double[] records, int at, int width) {
        for (int column = 0; column < width; column++) {
            records[at + column] = entries.getAtIndex(JAVA_DOUBLE, -1L - name + RECORD + column);
        }
    }
}
