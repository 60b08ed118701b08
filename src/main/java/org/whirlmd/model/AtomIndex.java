package org.whirlmd.model;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Finds atoms by the ids that they had when it was made: at once if the ids have no gaps, else by bisection. */
public final class AtomIndex {
    private final int[] order;
    private final int[] sortedIds;

    public AtomIndex(Atoms atoms) {
        order = atoms.orderById();
        sortedIds = Arrays.stream(order).map(atom -> atoms.ids()[atom]).toArray();
    }

    /** The index of the atom with this id, or -1. */
    public int of(int id) {
        boolean inPlace = id >= 1 && id <= sortedIds.length && sortedIds[id - 1] == id;
        int rank = inPlace ? id - 1 : Arrays.binarySearch(sortedIds, id);
        return rank < 0 ? -1 : order[rank];
    }

    /** The index of the atom with this id, which a bonded term names. */
    public int ofBonded(int id) {
        int atom = of(id);
        if (atom < 0) {
            throw missingFromTerm(id);
        }
        return atom;
    }

    /** The lowest id that several atoms have. */
    public OptionalInt repeatedId() {
        return IntStream.range(1, sortedIds.length)
                .filter(rank -> sortedIds[rank] == sortedIds[rank - 1])
                .map(rank -> sortedIds[rank])
                .findFirst();
    }

    static WhirlException missingFromTerm(int id) {
        return new WhirlException("A bonded term names atom " + id + ", which does not exist");
    }
}
