package org.whirlmd.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds divided atoms, and their bonded terms, by id. Each process answers for the ids that leave its rank as a remainder.
 * Making one and asking it are collectives, and it knows the system as it was then.
 *
 * @hidden
 */
public final class Directory {
    /** A term's record: which of {@link Topology#everyList} has it, its place there, its type, 1 if it is off, and ids. */
    static final int LIST = 0, PLACE = 1, TYPE = 2, OFF = 3, IDS = 4, WIDTH = 8;

    private final Ranks ranks;

    /** Rising, with an id in the upper half, and in the lower its atom's place or the index of a record. */
    private final long[] atomKeys, termKeys;

    private final int[] records;

    /** For atoms alone. */
    public Directory(Atoms atoms) {
        this(atoms, List.of());
    }

    Directory(Atoms atoms, List<Terms> lists) {
        ranks = atoms.ranks();
        int[] ids = Arrays.copyOf(atoms.ids(), atoms.count());
        Route listing = new Route(ranks, keepers(ids));
        int first = atoms.firstPlace();
        atomKeys = keys(
                listing.send(ids, 1),
                listing.send(IntStream.range(first, first + ids.length).toArray(), 1));

        int[] own = new int
                [Math.multiplyExact(WIDTH, lists.stream().mapToInt(Terms::count).sum())];
        for (int list = 0, at = 0; list < lists.size(); list++) {
            Terms terms = lists.get(list);
            int before = Math.toIntExact(ranks.starts(terms.count())[ranks.rank()]),
                    width = terms.kind().atoms();
            for (int term = 0; term < terms.count(); term++, at += WIDTH) {
                own[at + LIST] = list;
                own[at + PLACE] = before + term;
                own[at + TYPE] = terms.types()[term];
                own[at + OFF] = terms.switchedOff().get(term) ? 1 : 0;
                System.arraycopy(terms.atomIds(), width * term, own, at + IDS, width);
            }
        }
        int[] mentions = mentions(own).toArray(),
                mentioned = Route.pick(own, mentions, 1),
                keepers = keepers(mentioned);
        records = new Route(ranks, Arrays.stream(mentions).map(at -> at / WIDTH).toArray(), keepers).send(own, WIDTH);
        termKeys = keys(
                new Route(ranks, keepers).send(mentioned, 1),
                IntStream.range(0, records.length / WIDTH).toArray());
    }

    /** For each id the place of the first atom that has it, or -1. */
    public int[] placesOf(int[] ids) {
        Route asking = new Route(ranks, keepers(ids));
        return asking.reply(
                Arrays.stream(asking.send(ids, 1))
                        .map(id -> {
                            int at = firstOf(atomKeys, id);
                            return holds(atomKeys, at, id) ? (int) atomKeys[at] : -1;
                        })
                        .toArray(),
                1);
    }

    /** The lowest id that several atoms have, or 0. */
    public int repeatedId() {
        long lowest = ranks.min(IntStream.range(1, atomKeys.length)
                .filter(at -> atomKeys[at] >> Integer.SIZE == atomKeys[at - 1] >> Integer.SIZE)
                .mapToLong(at -> atomKeys[at] >> Integer.SIZE)
                .findFirst()
                .orElse(Long.MAX_VALUE));
        return lowest == Long.MAX_VALUE ? 0 : (int) lowest;
    }

    /** The records of the terms that name any of the ids, some of them more than once. */
    int[] termsOf(int[] ids, boolean onlyBonds) {
        Route asking = new Route(ranks, keepers(ids));
        int[] asked = asking.send(ids, 1), askers = asking.senders();
        IntStream.Builder found = IntStream.builder(), to = IntStream.builder();
        for (int question = 0; question < asked.length; question++) {
            for (int at = firstOf(termKeys, asked[question]); holds(termKeys, at, asked[question]); at++) {
                if (!onlyBonds || records[WIDTH * (int) termKeys[at] + IDS + 2] == 0) {
                    found.accept((int) termKeys[at]);
                    to.accept(askers[question]);
                }
            }
        }
        return new Route(ranks, found.build().toArray(), to.build().toArray()).send(records, WIDTH);
    }

    /** Where some records name an atom. */
    static IntStream mentions(int[] records) {
        return IntStream.range(0, records.length).filter(at -> at % WIDTH >= IDS && records[at] != 0);
    }

    private int[] keepers(int[] ids) {
        return Arrays.stream(ids).map(id -> Math.floorMod(id, ranks.size())).toArray();
    }

    private static long[] keys(int[] ids, int[] values) {
        return IntStream.range(0, ids.length)
                .mapToLong(at -> (long) ids[at] << Integer.SIZE | values[at])
                .sorted()
                .toArray();
    }

    private static int firstOf(long[] keys, int id) {
        int at = Arrays.binarySearch(keys, (long) id << Integer.SIZE);
        return at < 0 ? -1 - at : at;
    }

    private static boolean holds(long[] keys, int at, int id) {
        return at < keys.length && keys[at] >> Integer.SIZE == id;
    }
}
