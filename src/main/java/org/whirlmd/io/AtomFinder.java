package org.whirlmd.io;

import java.util.Arrays;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import org.whirlmd.model.AtomIndex;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Directory;

/** Finds the atoms that a file names. Every call is a collective; a single process is spared a {@link Directory}'s copies. */
final class AtomFinder {
    private final UnaryOperator<int[]> places;
    private final IntSupplier repeated;

    AtomFinder(Atoms atoms) {
        if (atoms.ranks().isAlone()) {
            AtomIndex index = new AtomIndex(atoms);
            places = ids -> Arrays.stream(ids).parallel().map(index::of).toArray();
            repeated = () -> index.repeatedId().orElse(0);
        } else {
            Directory directory = new Directory(atoms);
            places = directory::placesOf;
            repeated = directory::repeatedId;
        }
    }

    /** For each id the place of its atom, or -1. */
    int[] placesOf(int[] ids) {
        return places.apply(ids);
    }

    /** The lowest id that several atoms have, or 0. */
    int repeatedId() {
        return repeated.getAsInt();
    }
}
