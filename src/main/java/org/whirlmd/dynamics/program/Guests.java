package org.whirlmd.dynamics.program;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.whirlmd.model.Route;

/**
 * The {@link Aggregates} that lie on several processes, during one load. A process that owns members of one which another
 * keeps is its <i>guest</i>. It sends the keeper its part of each tally, and gets back the entries that atoms read.
 * Both methods are collectives.
 *
 * @hidden
 */
public final class Guests {
    /** The back end, and the other processes. */
    public interface Link {
        /** Brings the entries at some indices of the program's store up to date. */
        void read(int[] entries);

        /** The reverse, after they have been changed. */
        void write(int[] entries);

        /**
         * Sends so many values for each of some items, and returns those that arrive.
         *
         * @param leaving where each process's items begin, and after them their number; likewise those that arrive
         */
        double[] trade(double[] values, int width, int[] leaving, int[] arriving);
    }

    private final Aggregates aggregates;
    private final Seating seating;
    private final Tallies tallies;
    private final Store store;
    private final Link link;
    private BitSet owned = new BitSet();

    /** The rows for which this process is a guest, by keeper; and those for which it has guests, by guest. */
    private int[] visited = {}, hosted = {};

    private int[] visitedStarts = {}, hostedStarts = {};

    /** Entries of the store: the pieces of the visited rows' tallies, and where guests' parts go. */
    private int[] pieces = {}, parts = {};

    Guests(Aggregates aggregates, Store store, Link link) {
        this.aggregates = aggregates;
        this.store = store;
        this.link = link;
        seating = aggregates.seating;
        tallies = aggregates.tallies;
    }

    /** Hears which atoms the process owns after a migration. */
    public void settle(BitSet atoms) {
        // Nothing overwrites what atoms and guests that have left last added to a tally.
        owned.andNot(atoms);
        int[] left = owned.stream()
                .filter(atom -> seating.rows[atom] >= 0)
                .map(atom -> seating.places[atom])
                .toArray();
        int[] stale = IntStream.concat(Arrays.stream(entries(List.of(tallies.terms()), left)), Arrays.stream(parts))
                .toArray();
        put(stale, new double[stale.length]);
        owned = (BitSet) atoms.clone();

        BitSet foreign = new BitSet();
        atoms.stream()
                .map(atom -> seating.rows[atom])
                .filter(row -> row >= seating.kept)
                .forEach(foreign::set);
        visited = foreign.stream().toArray();
        int[] keepers = Route.pick(seating.keepers, visited, 1);
        Route route = new Route(aggregates.ranks, keepers);
        hosted = Arrays.stream(route.send(Route.pick(seating.numbers, visited, 1), 1))
                .map(seating::keptRow)
                .toArray();
        visitedStarts = starts(keepers);
        hostedStarts = starts(route.senders());
        pieces = entries(
                List.of(tallies.pieces()),
                Arrays.stream(visited)
                        .flatMap(row -> IntStream.range(tallies.firstPiece(row), tallies.firstPiece(row + 1)))
                        .toArray());
        parts = entries(List.of(aggregates.fromGuests), hosted);
        show(_ -> true);
    }

    /** Passes on what a stage has written. */
    public void after(Stage stage) {
        if (store.writes(stage, tallies.pieces())) {
            joinTallies();
        }
        show(table -> store.writes(stage, table));
    }

    private void joinTallies() {
        int width = aggregates.fromGuests.width, at = 0;
        double[] terms = get(pieces), own = new double[width * visited.length];
        for (int index = 0; index < visited.length; index++) {
            for (int piece = tallies.firstPiece(visited[index]);
                    piece < tallies.firstPiece(visited[index] + 1);
                    piece++) {
                for (int column = 0; column < width; column++) {
                    own[width * index + column] += terms[at++];
                }
            }
        }
        double[] theirs = link.trade(own, width, visitedStarts, hostedStarts);
        for (int entry : parts) {
            store.values[entry] = 0;
        }
        for (int index = 0; index < parts.length; index++) {
            store.values[parts[index]] += theirs[index];
        }
        link.write(parts);
    }

    private void show(Predicate<Table> changed) {
        List<Table> shown = aggregates.tables.stream()
                .filter(table -> table.readByAtoms && changed.test(table))
                .toList();
        int width = shown.stream().mapToInt(table -> table.width).sum();
        if (width > 0) {
            put(entries(shown, visited), link.trade(get(entries(shown, hosted)), width, hostedStarts, visitedStarts));
        }
    }

    private double[] get(int[] entries) {
        link.read(entries);
        double[] values = new double[entries.length];
        Arrays.setAll(values, index -> store.values[entries[index]]);
        return values;
    }

    private void put(int[] entries, double[] values) {
        for (int index = 0; index < entries.length; index++) {
            store.values[entries[index]] = values[index];
        }
        link.write(entries);
    }

    /** Where the store has some rows of some tables, row after row. */
    private static int[] entries(List<Table> tables, int[] rows) {
        int[] columns = tables.stream()
                .flatMapToInt(table -> IntStream.range(0, table.width).map(table::start))
                .toArray();
        int[] entries = new int[columns.length * rows.length];
        int at = 0;
        for (int row : rows) {
            for (int column : columns) {
                entries[at++] = column + row;
            }
        }
        return entries;
    }

    private int[] starts(int[] risingRanks) {
        int[] starts = new int[aggregates.ranks.size() + 1];
        for (int rank : risingRanks) {
            starts[rank + 1]++;
        }
        Arrays.parallelPrefix(starts, Integer::sum);
        return starts;
    }
}
