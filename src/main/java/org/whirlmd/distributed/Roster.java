package org.whirlmd.distributed;

import java.util.Arrays;

/** Atoms that are bound for processes. They are added in any order, and then grouped by rank. */
final class Roster {
    /** Once grouped, where each rank's atoms begin, and after them their number. */
    final int[] starts;

    private int[] ranks = {}, added = {}, grouped = {};
    private int count;

    Roster(int processes) {
        starts = new int[processes + 1];
    }

    void clear() {
        count = 0;
    }

    void add(int rank, int atom) {
        if (count == added.length) {
            int room = Math.addExact(count, count / 2 + 64);
            ranks = Arrays.copyOf(ranks, room);
            added = Arrays.copyOf(added, room);
            grouped = new int[room];
        }
        ranks[count] = rank;
        added[count++] = atom;
    }

    int count() {
        return count;
    }

    /** The atom that was added at a position. */
    int added(int position) {
        return added[position];
    }

    /** The atoms by rank, each rank's in the order of adding. The array may be longer than their number. */
    int[] group() {
        Arrays.fill(starts, 0);
        for (int index = 0; index < count; index++) {
            starts[ranks[index]]++;
        }
        for (int rank = 1; rank < starts.length; rank++) {
            starts[rank] += starts[rank - 1];
        }
        for (int index = count - 1; index >= 0; index--) {
            grouped[--starts[ranks[index]]] = added[index];
        }
        return grouped;
    }
}
