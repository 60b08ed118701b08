package org.whirlmd.neighbor;

import java.util.Arrays;

/**
 * The bonded or special pairs of the owned atoms in one host thread's range of slots. A <i>mutual</i> couple lies within the
 * range, is listed once, and acts on both its atoms. Any other acts only on its own atom, as its partner lists it too.
 */
public final class Couples {
    /** Offsets within a couple. {@code OTHER} is complemented unless it is mutual. The last two are the addend's. */
    public static final int OWN = 0, OTHER = 1, LAW = 2, ENTRY = 3, WIDTH = 4;

    private final SortedAtoms atoms;
    private int[] words = {};
    private int size, from, to;

    public Couples(SortedAtoms atoms) {
        this.atoms = atoms;
    }

    /** Empties the list, and gives it a range. */
    public void begin(int fromSlot, int toSlot) {
        size = 0;
        from = fromSlot;
        to = toSlot;
    }

    /** Hears of a partner of one of the range's atoms, which may be that atom itself. */
    public void add(int slot, int partnerOrigin, int law, int entry) {
        if (size == words.length) {
            words = Arrays.copyOf(words, WIDTH * (size / 3 + 64));
        }
        int other = LinksMixed.slotOf(partnerOrigin, atoms.tags(), atoms.stride);
        boolean mutual = other >= from && other < to && other != slot && atoms.owns(other);
        words[size + OWN] = slot;
        words[size + OTHER] = mutual ? other : ~other;
        words[size + LAW] = law;
        words[size + ENTRY] = entry;
        // Which atom comes first is a matter of chance, which a branch would mispredict.
        size += mutual ? WIDTH & (slot - other) >> 31 : WIDTH;
    }

    public int from() {
        return from;
    }

    public int to() {
        return to;
    }

    public int[] words() {
        return words;
    }

    /** How many words are in use. */
    public int size() {
        return size;
    }

    public long bytes() {
        return (long) Integer.BYTES * words.length;
    }
}
