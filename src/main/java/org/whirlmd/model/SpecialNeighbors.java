package org.whirlmd.model;

import static org.whirlmd.model.SpecialBonds.SHELLS;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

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

    /** Keeps those of all neighbours that pass the tests, which take their places. */
    private SpecialNeighbors(SpecialNeighbors all, IntPredicate isOneThree, IntPredicate mayBeOneFour) {
        starts = new int[all.starts.length];
        for (int atom = 0; SHELLS * atom + 1 < starts.length; atom++) {
            for (int bonds = 1; bonds <= SHELLS; bonds++) {
                for (int at = all.start(atom, Math.min(bonds, 2)); at < all.end(atom, bonds); at++) {
                    boolean kept = switch (bonds) {
                        case 1 -> true;
                        case 2 -> isOneThree.test(at);
                        default ->
                            mayBeOneFour.test(at)
                                    && (at >= all.start(atom, SHELLS)
                                            || (!isOneThree.test(at) && all.closesRing(atom, all.neighbors[at])));
                    };
                    if (kept) {
                        append(all.neighbors[at]);
                    }
                }
                starts[SHELLS * atom + bonds] = size;
            }
        }
    }

    /**
     * Only the pairs that the weights of special bonds apply to: some may need an angle or a dihedral. A 1-3 pair that
     * lacks its angle is still a 1-4 pair if three other bonds join it, as in a ring of five.
     */
    public static SpecialNeighbors weighted(Atoms atoms, Topology topology) {
        SpecialNeighbors all = new SpecialNeighbors(atoms, topology.specialLinks());
        SpecialBonds rule = topology.specialBonds();
        if (!rule.needsAngle() && !rule.needsDihedral()) {
            return all;
        }
        AtomIndex index = new AtomIndex(atoms);
        BitSet angles = all.spanned(topology.of(TermKind.ANGLE), 2, index);
        angles.or(all.spanned(topology.of(TermKind.DIHEDRAL), 2, index));
        BitSet dihedrals = all.spanned(topology.of(TermKind.DIHEDRAL), 3, index);
        return new SpecialNeighbors(
                all, at -> !rule.needsAngle() || angles.get(at), at -> !rule.needsDihedral() || dihedrals.get(at));
    }

    /** The places of the 1-3 and 1-4 neighbours that are so many bonds apart in a term. */
    private BitSet spanned(Terms terms, int bonds, AtomIndex index) {
        BitSet marks = new BitSet();
        int width = terms.kind().atoms();
        for (int place = 0; place < width * terms.count(); place++) {
            if (place % width + bonds < width) {
                int first = index.ofBonded(terms.atomIds()[place]),
                        last = index.ofBonded(terms.atomIds()[place + bonds]);
                mark(first, last, marks);
                mark(last, first, marks);
            }
        }
        return marks;
    }

    private void mark(int atom, int other, BitSet marks) {
        for (int at = start(atom, 2); at < end(atom, SHELLS); at++) {
            if (neighbors[at] == other) {
                marks.set(at);
            }
        }
    }

    /** Whether three bonds, as well as two, lead from one atom to another. */
    private boolean closesRing(int atom, int other) {
        return Arrays.stream(of(atom, 1))
                .anyMatch(near -> Arrays.stream(of(other, 1)).anyMatch(far -> separation(near, far) == 1));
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
