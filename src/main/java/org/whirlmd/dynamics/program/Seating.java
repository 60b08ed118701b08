package org.whirlmd.dynamics.program;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.whirlmd.model.Pool;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Route;

/**
 * Which {@link Aggregates} have rows on one process during a load, and which rows its atoms have. The aggregates that it
 * keeps come first, by number. The others follow by keeper, and then by number.
 */
final class Seating {
    /** For each row, the number of its aggregate and the process that keeps that. */
    final int[] numbers, keepers;

    final int kept;

    /** For each atom, its aggregate's row or else -1, and its place among all members, row after row. */
    final int[] rows, places;

    /** The place of each row's first member, and after them the number of members. */
    final int[] starts;

    /**
     * A collective. An aggregate's keeper is the first process that answers for one of its members.
     *
     * @param ofAtoms the number of each atom's aggregate, negative for none
     */
    Seating(Ranks ranks, int[] ofAtoms, IntPredicate answersFor) {
        int[] members = IntStream.range(0, ofAtoms.length)
                .filter(atom -> ofAtoms[atom] >= 0)
                .toArray();
        Pool pool = new Pool(ranks, Route.pick(ofAtoms, members, 1));
        int[] slots = pool.slots(), keeperOfSlot = new int[pool.keys().length];
        Route.put(
                pool.min(Arrays.stream(members)
                        .map(atom -> answersFor.test(atom) ? ranks.rank() : Integer.MAX_VALUE)
                        .toArray()),
                slots,
                1,
                keeperOfSlot);
        int[] slotOfRow = IntStream.range(0, keeperOfSlot.length)
                .mapToLong(slot ->
                        (keeperOfSlot[slot] == ranks.rank() ? 0 : 1L + keeperOfSlot[slot]) << Integer.SIZE | slot)
                .sorted()
                .mapToInt(key -> (int) key)
                .toArray();
        numbers = Route.pick(pool.keys(), slotOfRow, 1);
        keepers = Route.pick(keeperOfSlot, slotOfRow, 1);
        kept = (int) Arrays.stream(keepers).filter(rank -> rank == ranks.rank()).count();

        int[] rowOfSlot =
                Route.put(IntStream.range(0, numbers.length).toArray(), slotOfRow, 1, new int[numbers.length]);
        rows = new int[ofAtoms.length];
        places = new int[ofAtoms.length];
        starts = new int[numbers.length + 1];
        Arrays.fill(rows, -1);
        for (int member = 0; member < members.length; member++) {
            int row = rowOfSlot[slots[member]];
            rows[members[member]] = row;
            places[members[member]] = starts[row + 1]++;
        }
        Arrays.parallelPrefix(starts, Integer::sum);
        for (int atom : members) {
            places[atom] += starts[rows[atom]];
        }
    }

    /** The row of an aggregate that this process keeps. */
    int keptRow(int number) {
        return Arrays.binarySearch(numbers, 0, kept, number);
    }
}
