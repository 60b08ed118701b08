package org.whirlmd.model;

import static org.whirlmd.model.SpecialBonds.SHELLS;

import java.util.Arrays;

/**
 * Each atom's 1-2, 1-3 and 1-4 neighbours: the atoms whose shortest path to it has one, two or three bonds. Atoms are
 * given by their indices. Time and memory grow linearly with the atoms, for a bounded number of bonds on each.
 */
public final class SpecialNeighbors {
    private final int[] starts;
    private int[] neighbors = new int[16];
    private int size;

    public SpecialNeighbors(Atoms atoms, Terms bonds) {
        int count = atoms.count();
        AtomIndex index = new AtomIndex(atoms);
        int[] ends = Arrays.stream(bonds.atomIds(), 0, 2 * bonds.count())
                .map(index::ofBonded)
                .toArray();
        // Each atom's bond ends form a chain. The end at the other atom differs in the lowest bit.
        int[] firstEnd = new int[count];
        int[] nextEnd = new int[ends.length];
        Arrays.fill(firstEnd, -1);
        for (int end = ends.length - 1; end >= 0; end--) {
            nextEnd[end] = firstEnd[ends[end]];
            firstEnd[ends[end]] = end;
        }
        starts = new int[SHELLS * count + 1];
        int[] lastSeenFrom = new int[count];
        Arrays.fill(lastSeenFrom, -1);
        for (int atom = 0; atom < count; atom++) {
            lastSeenFrom[atom] = atom;
            for (int shell = 0; shell < SHELLS; shell++) {
                int row = SHELLS * atom + shell;
                int sources = shell == 0 ? 1 : starts[row] - starts[row - 1];
                for (int source = 0; source < sources; source++) {
                    int from = shell == 0 ? atom : neighbors[starts[row - 1] + source];
                    for (int end = firstEnd[from]; end >= 0; end = nextEnd[end]) {
                        int other = ends[end ^ 1];
                        if (lastSeenFrom[other] != atom) {
                            lastSeenFrom[other] = atom;
                            append(other);
                        }
                    }
                }
                starts[row + 1] = size;
            }
        }
    }

    private void append(int atom) {
        if (size == neighbors.length) {
            neighbors = Arrays.copyOf(neighbors, Math.multiplyExact(2, size));
        }
        neighbors[size++] = atom;
    }

    /** The atoms that are this many bonds away, from 1 to 3. */
    public int[] of(int atom, int bonds) {
        int row = SHELLS * atom + Require.between(bonds, 1, SHELLS, "The number of bonds") - 1;
        return Arrays.copyOfRange(neighbors, starts[row], starts[row + 1]);
    }

    /** How many bonds apart two atoms are, or 0 if more than three. */
    public int separation(int atom, int other) {
        for (int shell = 0; shell < SHELLS; shell++) {
            for (int at = starts[SHELLS * atom + shell]; at < starts[SHELLS * atom + shell + 1]; at++) {
                if (neighbors[at] == other) {
                    return shell + 1;
                }
            }
        }
        return 0;
    }
}
