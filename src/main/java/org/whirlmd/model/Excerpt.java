package org.whirlmd.model;

import static org.whirlmd.model.Directory.WIDTH;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A copy of some atoms of a divided system, in the order of their places, as a system that belongs to this process alone.
 * So code that needs an atom's neighbours or bonded partners is written for one process, and run on an excerpt. On one
 * process the excerpt is the system itself.
 *
 * <p>The atoms that were asked for are its <i>core</i>. Each atom of the whole system is <i>answered for</i> by one process
 * at most. Making an excerpt, fetching and sending home are collectives.
 *
 * @hidden
 */
public final class Excerpt {
    /**
     * What comes along with the core.
     *
     * @param bonds with 1 or more, every term of a core atom, all bonds up to so many steps from one, and their atoms
     * @param oxygenType unless 0, each atom of this type brings those with the next two ids
     */
    public record Retinue(int bonds, int oxygenType) {
        public static final Retinue NONE = new Retinue(0, 0), SPECIAL = new Retinue(SpecialBonds.SHELLS, 0);
    }

    /** How the copies reach their homes. */
    private static final class Ties {
        final int[] places, asked;
        final Route route;

        Ties(Atoms home, int[] places) {
            this.places = places;
            route = new Route(
                    home.ranks(), Arrays.stream(places).map(home::homeOf).toArray());
            int first = home.firstPlace();
            asked = Arrays.stream(route.send(places, 1))
                    .map(place -> place - first)
                    .toArray();
        }

        int[] fetch(int[] values, int width) {
            return route.reply(Route.pick(values, asked, width), width);
        }

        double[] fetch(double[] values, int width) {
            return route.reply(Route.pick(values, asked, width), width);
        }
    }

    private final AtomSystem system;
    private final Atoms home;
    private final @Nullable Ties ties;
    private final BitSet core = new BitSet(), answered = new BitSet();

    private Excerpt(AtomSystem whole) {
        system = whole;
        home = whole.heldAtoms();
        ties = null;
    }

    private Excerpt(AtomSystem whole, int[] corePlaces, int[] answeredPlaces, Retinue retinue) {
        home = whole.heldAtoms();
        Topology topology = whole.topology().withoutTerms();
        ties = new Ties(home, follow(whole, distinct(Arrays.stream(corePlaces)), retinue, topology));
        Atoms atoms = new Atoms(home.style());

        atoms.fill(home, ties::fetch, ties::fetch);
        system = whole.excerptOf(atoms, topology);
        Arrays.stream(corePlaces).map(this::indexOf).forEach(core::set);
        Arrays.stream(answeredPlaces).map(this::indexOf).forEach(answered::set);
    }

    /** This process's own atoms, for which it answers. */
    public static Excerpt atHome(AtomSystem whole, Retinue retinue) {
        Atoms home = whole.atoms();
        return home.ranks().isAlone() ? new Excerpt(whole) : new Excerpt(whole, home.places(), home.places(), retinue);
    }

    /** All of a system that is not divided. */
    public static Excerpt whole(AtomSystem system) {
        return new Excerpt(system);
    }

    /** The atoms in this process's part of space, for which it answers, and those within a distance of that. */
    public static Excerpt near(AtomSystem whole, double reach, Retinue retinue) {
        Atoms home = whole.atoms();
        return home.ranks().isAlone()
                ? new Excerpt(whole)
                : dealt(whole, whole.dealer().deal(whole.box(), home, reach), retinue);
    }

    /** The atoms that the processes have dealt to this one. It answers for those that it is to own. A run need not bring its atoms back for this. */
    public static Excerpt dealt(AtomSystem whole, Deal deal, Retinue retinue) {
        Atoms home = whole.heldAtoms();
        if (home.ranks().isAlone()) {
            return new Excerpt(whole);
        }
        int[] places = home.places(), owned = new Route(home.ranks(), deal.owners()).send(places, 1);
        int[] copies = new Route(home.ranks(), deal.copied(), deal.copyTo()).send(places, 1);
        return new Excerpt(
                whole,
                IntStream.concat(Arrays.stream(owned), Arrays.stream(copies)).toArray(),
                owned,
                retinue);
    }

    /** The atoms with these ids, as far as they exist. They may repeat, and differ between processes. It answers for none. */
    public static Excerpt ofIds(AtomSystem whole, int[] ids, Retinue retinue) {
        Atoms home = whole.atoms();
        return home.ranks().isAlone()
                ? new Excerpt(whole)
                : new Excerpt(
                        whole, placesOf(new Directory(home), Arrays.stream(ids)).toArray(), new int[0], retinue);
    }

    /** Changes to it do not reach the whole system, unless there is only one process. */
    public AtomSystem system() {
        return system;
    }

    /** The processes of the whole system. */
    public Ranks ranks() {
        return home.ranks();
    }

    public boolean isCore(int atom) {
        return ties == null || core.get(atom);
    }

    public boolean answersFor(int atom) {
        return ties == null || answered.get(atom);
    }

    /** An atom's place in the whole system. */
    public int placeOf(int atom) {
        return ties == null ? atom : ties.places[atom];
    }

    /** The index of the atom with a place; negative if it is not here. */
    public int indexOf(int place) {
        return ties == null ? place : Arrays.binarySearch(ties.places, place);
    }

    /** The indices at home of those of some atoms here that are this process's own. It is no collective. */
    public BitSet ownOf(BitSet atoms) {
        BitSet own = new BitSet();
        atoms.stream()
                .map(atom -> placeOf(atom) - home.firstPlace())
                .filter(index -> index >= 0 && index < home.count())
                .forEach(own::set);
        return own;
    }

    /** From so many numbers for each atom at home, as many for each atom here. It may return the argument. */
    public double[] fetch(double[] values, int width) {
        return ties == null ? values : ties.fetch(values, width);
    }

    public int[] fetch(int[] values, int width) {
        return ties == null ? values : ties.fetch(values, width);
    }

    /** The reverse: each atom at home gets the numbers of the process that answers for it, or zeros. */
    public double[] sendHome(double[] values, int width) {
        if (ties == null) {
            return values;
        }
        int[] atoms = answered.stream().toArray();
        Ties back = new Ties(home, Route.pick(ties.places, atoms, 1));
        return Route.put(
                back.route.send(Route.pick(values, atoms, width), width),
                back.asked,
                width,
                new double[width * home.count()]);
    }

    /** Returns the places of the core and its retinue, and adds their terms to a topology. */
    private static int[] follow(AtomSystem whole, int[] core, Retinue retinue, Topology topology) {
        Atoms home = whole.heldAtoms();
        boolean bonded =
                retinue.bonds() > 0 && home.ranks().any(whole.topology().holdsTerms());
        if (!bonded && retinue.oxygenType() == 0) {
            return core;
        }
        Directory directory = new Directory(home, bonded ? whole.topology().everyList() : List.of());
        int[] coreIds = distinct(Arrays.stream(new Ties(home, core).fetch(home.ids(), 1))), records = {};
        int[] seen = coreIds, fresh = coreIds;
        for (int step = 0; step < retinue.bonds() && bonded; step++) {
            int[] found = directory.termsOf(fresh, step > 0);
            fresh = besides(
                    seen,
                    Directory.mentions(found)
                            .filter(at -> found[at - at % WIDTH + Directory.IDS + 2] == 0)
                            .map(at -> found[at]));
            seen = distinct(IntStream.concat(Arrays.stream(seen), Arrays.stream(fresh)));
            records = IntStream.concat(Arrays.stream(records), Arrays.stream(found))
                    .toArray();
        }
        addTerms(records, topology.everyList());
        int[] named = Route.pick(records, Directory.mentions(records).toArray(), 1);
        int[] places = distinct(IntStream.concat(
                Arrays.stream(core), placesOf(directory, Arrays.stream(besides(coreIds, Arrays.stream(named))))));
        if (retinue.oxygenType() == 0) {
            return places;
        }
        Ties sofar = new Ties(home, places);
        int[] ids = sofar.fetch(home.ids(), 1), types = sofar.fetch(home.types(), 1);
        IntStream hydrogens = IntStream.range(0, 2 * ids.length)
                .filter(at -> types[at / 2] == retinue.oxygenType())
                .map(at -> ids[at / 2] + 1 + at % 2);
        return distinct(IntStream.concat(Arrays.stream(places), placesOf(directory, hydrogens)));
    }

    /** Adds each term once, in the order that the whole system has them in. */
    private static void addTerms(int[] records, List<Terms> lists) {
        for (int list = 0; list < lists.size(); list++) {
            int wanted = list;
            long[] keys = IntStream.range(0, records.length / WIDTH)
                    .filter(record -> records[WIDTH * record + Directory.LIST] == wanted)
                    .mapToLong(record -> (long) records[WIDTH * record + Directory.PLACE] << Integer.SIZE | record)
                    .sorted()
                    .toArray();
            Terms terms = lists.get(list);
            for (int key = 0, width = terms.kind().atoms(); key < keys.length; key++) {
                if (key == 0 || keys[key] >> Integer.SIZE != keys[key - 1] >> Integer.SIZE) {
                    int at = WIDTH * (int) keys[key], term = terms.extend(1);
                    terms.types()[term] = records[at + Directory.TYPE];
                    terms.switchedOff().set(term, records[at + Directory.OFF] != 0);
                    System.arraycopy(records, at + Directory.IDS, terms.atomIds(), width * term, width);
                }
            }
        }
    }

    private static IntStream placesOf(Directory directory, IntStream ids) {
        return Arrays.stream(directory.placesOf(distinct(ids))).filter(place -> place >= 0);
    }

    private static int[] besides(int[] rising, IntStream values) {
        return distinct(values.filter(value -> Arrays.binarySearch(rising, value) < 0));
    }

    /** Rising. A stream's own method would box them. */
    private static int[] distinct(IntStream values) {
        int[] sorted = values.sorted().toArray();
        return IntStream.range(0, sorted.length)
                .filter(at -> at == 0 || sorted[at] != sorted[at - 1])
                .map(at -> sorted[at])
                .toArray();
    }
}
