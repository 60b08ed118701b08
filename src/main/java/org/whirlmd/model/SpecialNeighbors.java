package org.whirlmd.model;

import static org.whirlmd.model.SpecialBonds.SHELLS;

import java.util.Arrays;
import java.util.BitSet;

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

    /** Only the pairs that the weights of special bonds apply to: some may need an angle or a dihedral. */
    public static SpecialNeighbors weighted(Atoms atoms, Topology topology) {
        SpecialNeighbors special = new SpecialNeighbors(atoms, topology.specialLinks());
        SpecialBonds rule = topology.specialBonds();
        if (rule.needsAngle() || rule.needsDihedral()) {
            AtomIndex index = new AtomIndex(atoms);
            BitSet spanned = new BitSet();
            special.mark(topology.of(TermKind.ANGLE), 2, index, spanned);
            special.mark(topology.of(TermKind.DIHEDRAL), 2, index, spanned);
            special.mark(topology.of(TermKind.DIHEDRAL), 3, index, spanned);
            special.keep(new boolean[] {false, rule.needsAngle(), rule.needsDihedral()}, spanned);
        }
        return special;
    }

    /** Marks the neighbours that are as many places apart in a term as they are bonds apart. */
    private void mark(Terms terms, int bonds, AtomIndex index, BitSet marks) {
        int width = terms.kind().atoms();
        for (int place = 0; place < width * terms.count(); place++) {
            if (place % width + bonds < width) {
                int first = index.ofBonded(terms.atomIds()[place]),
                        last = index.ofBonded(terms.atomIds()[place + bonds]);
                mark(first, last, bonds, marks);
                mark(last, first, bonds, marks);
            }
        }
    }

    private void mark(int atom, int other, int bonds, BitSet marks) {
        for (int at = start(atom, bonds); at < end(atom, bonds); at++) {
            if (neighbors[at] == other) {
                marks.set(at);
            }
        }
    }

    private void keep(boolean[] needsMark, BitSet marks) {
        size = 0;
        for (int row = 0, at = 0; row + 1 < starts.length; row++) {
            for (; at < starts[row + 1]; at++) {
                if (!needsMark[row % SHELLS] || marks.get(at)) {
                    neighbors[size++] = neighbors[at];
                }
            }
            starts[row + 1] = size;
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

    /** The first place, for {@link #neighbor}, of the atoms that are this many bonds away. */
    public int start(int atom, int bonds) {
        return starts[SHELLS * atom + bonds - 1];
    }

    /** One past their last place. */
    public int end(int atom, int bonds) {
        return starts[SHELLS * atom + bonds];
    }

    public int neighbor(int place) {
        return neighbors[place];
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
