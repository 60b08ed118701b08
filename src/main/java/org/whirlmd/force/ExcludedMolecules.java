package org.whirlmd.force;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Exclusions;
import org.whirlmd.model.WhirlException;
import org.whirlmd.neighbor.Omissions;

/** Turns the exclusions within and between molecules into ranges of ids. */
final class ExcludedMolecules {
    /** Every list build looks through an atom's ranges, and each takes memory. */
    private static final int MOST_RANGES = 1 << 10;

    /**
     * One exclusion. A <i>run</i> is a stretch of its group's atoms, in the order of ids, with no other atom among them.
     *
     * @param whole the first and last id of each run
     * @param pieces the same for the runs of one molecule, molecule by molecule
     * @param molecules the molecule of each piece, rising
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Runs(Exclusions.ByMolecule rule, int[] whole, int[] pieces, int[] molecules) {}

    private final Atoms atoms;
    private final List<Runs> rules;

    ExcludedMolecules(Atoms atoms, Exclusions exclusions) {
        this.atoms = atoms;
        rules = exclusions.byMolecule().stream().map(this::runs).toList();
    }

    void omit(int atom, Omissions.Builder out) {
        for (int index = 0; index < rules.size(); index++) {
            Runs runs = rules.get(index);
            if (runs.rule.group().contains(atoms, atom)) {
                int molecule = atoms.molecules()[atom];
                int from = firstAtLeast(runs.molecules, molecule), to = firstAtLeast(runs.molecules, molecule + 1L);
                if (to - from + (runs.rule.within() ? 0 : runs.whole.length / 2) > MOST_RANGES) {
                    throw new WhirlException("The atoms that molecule " + molecule + " excludes in group '"
                            + runs.rule.group().name() + "' have ids in more than " + MOST_RANGES
                            + " separate ranges: number them consecutively");
                }
                if (runs.rule.within()) {
                    for (int piece = from; piece < to; piece++) {
                        out.omit(atom, runs.pieces[2 * piece], runs.pieces[2 * piece + 1], true);
                    }
                } else {
                    omitAllBut(atom, runs, from, to, out);
                }
            }
        }
    }

    private static void omitAllBut(int atom, Runs runs, int from, int to, Omissions.Builder out) {
        int piece = from;
        for (int run = 0; run < runs.whole.length; run += 2) {
            long first = runs.whole[run];
            for (; piece < to && runs.pieces[2 * piece] <= runs.whole[run + 1]; piece++) {
                if (first < runs.pieces[2 * piece]) {
                    out.omit(atom, (int) first, runs.pieces[2 * piece] - 1, true);
                }
                first = runs.pieces[2 * piece + 1] + 1L;
            }
            if (first <= runs.whole[run + 1]) {
                out.omit(atom, (int) first, runs.whole[run + 1], true);
            }
        }
    }

    private Runs runs(Exclusions.ByMolecule rule) {
        int[] order = atoms.orderById(), molecules = atoms.molecules();
        IntPredicate member =
                rank -> rank >= 0 && rank < order.length && rule.group().contains(atoms, order[rank]);
        IntPredicate joins = rank -> member.test(rank - 1) && member.test(rank);
        IntPredicate continues = rank -> joins.test(rank) && molecules[order[rank - 1]] == molecules[order[rank]];
        int[] pieces = bounds(member, continues, order.length);
        long[] keys = IntStream.range(0, pieces.length / 2)
                .mapToLong(piece -> ((long) molecules[order[pieces[2 * piece]]] << Integer.SIZE) | piece)
                .sorted()
                .toArray();
        return new Runs(
                rule,
                Arrays.stream(bounds(member, joins, order.length))
                        .map(rank -> atoms.ids()[order[rank]])
                        .toArray(),
                IntStream.range(0, pieces.length)
                        .map(at -> atoms.ids()[order[pieces[2 * (int) keys[at / 2] + at % 2]]])
                        .toArray(),
                Arrays.stream(keys).mapToInt(key -> (int) (key >> Integer.SIZE)).toArray());
    }

    /** The first and last rank of each stretch of members, given which ranks go on from the one before. */
    private static int[] bounds(IntPredicate member, IntPredicate goesOn, int count) {
        return IntStream.range(0, count)
                .filter(member)
                .mapMulti((rank, out) -> {
                    if (!goesOn.test(rank)) {
                        out.accept(rank);
                    }
                    if (!goesOn.test(rank + 1)) {
                        out.accept(rank);
                    }
                })
                .toArray();
    }

    private static int firstAtLeast(int[] rising, long value) {
        int low = 0, high = rising.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (rising[middle] < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
