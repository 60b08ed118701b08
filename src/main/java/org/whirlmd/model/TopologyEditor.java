package org.whirlmd.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.whirlmd.model.Excerpt.Retinue;

/** Changes the bonded terms and the molecule ids of a system between runs. Atoms are given by their indices. */
public final class TopologyEditor {
    private final AtomSystem system;
    private final Atoms atoms;
    private final Ranks ranks;

    public TopologyEditor(AtomSystem system) {
        this.system = system;
        atoms = system.atoms();
        if (!atoms.style().hasMolecules()) {
            throw new WhirlException("Atom style " + atoms.style().spelling() + " has no bonds or molecules");
        }
        ranks = system.ranks();
    }

    /** The terms of a kind in which all atoms, or else any, pass a test. */
    public BitSet select(TermKind kind, IntPredicate test, boolean all) {
        Terms terms = system.topology().of(kind);
        Excerpt named = atomsOf(terms);
        int[] origins = origins(terms, named);
        int[] passes = named.fetch(
                ranks.agree(() -> atoms.indices()
                        .sequential()
                        .map(atom -> test.test(atom) ? 1 : 0)
                        .toArray()),
                1);
        BitSet selected = new BitSet();
        for (int from = 0; from < origins.length; from += kind.atoms()) {
            IntStream members = Arrays.stream(origins, from, from + kind.atoms());
            selected.set(
                    from / kind.atoms(),
                    all ? members.allMatch(atom -> passes[atom] != 0) : members.anyMatch(atom -> passes[atom] != 0));
        }
        return selected;
    }

    private Excerpt atomsOf(Terms terms) {
        return Excerpt.ofIds(system, terms.namedIds(), Retinue.NONE);
    }

    private int[] origins(Terms terms, Excerpt named) {
        return ranks.agree(() -> terms.count() == 0
                ? new int[0]
                : terms.origins(new AtomIndex(named.system().atoms())));
    }

    /** Adds one term between different atoms, which are given by their ids. */
    public void add(TermKind kind, int type, int... ids) {
        for (int id : ids) {
            if (!ranks.any(atoms.indexOf(id) >= 0)) {
                throw AtomIndex.missingFromTerm(id);
            }
        }
        if (Arrays.stream(ids).distinct().count() < ids.length) {
            throw new WhirlException("The " + kind.noun() + " names an atom twice: " + Arrays.toString(ids));
        }
        Terms terms = system.topology().of(kind);
        int first = terms.count();
        ranks.check(() -> {
            if (ranks.rank() == ranks.size() - 1) {
                terms.add(type, ids);
            }
        });
        terms.dealFrom(ranks, first);
    }

    /** Bonds each atom of one group to those of another within a range of distances, unless it is already. Returns how many. */
    public int bondNear(Group first, Group second, int type, double shortest, double longest) {
        system.settle();
        Terms bonds = system.topology().of(TermKind.BOND);
        bonds.labels().requireNumber(type);
        // The grid leaves out a pair that is at exactly its distance.
        double reach = Require.positive(longest, "The longest bond") * (1 + 1e-9);
        Excerpt excerpt = Excerpt.near(system, reach, new Retinue(1, 0));
        Atoms near = excerpt.system().atoms();
        Box box = system.box();
        int before = bonds.count();
        IntStream.Builder makers = IntStream.builder();
        ranks.check(() -> {
            SpecialNeighbors bonded =
                    new SpecialNeighbors(near, excerpt.system().topology().of(TermKind.BOND));
            ProximityGrid grid = new ProximityGrid(box, near, reach, near.count());
            for (int atom : excerpt.system().select(atom -> excerpt.answersFor(atom) && first.contains(near, atom))) {
                Vec3 position = Vec3.at(near.positions(), atom);
                for (int other : grid.near(position)) {
                    boolean seenFromOther = other <= atom && first.contains(near, other) && second.contains(near, atom);
                    double length = box.nearestImage(
                                    Vec3.at(near.positions(), other).minus(position))
                            .norm();
                    if (second.contains(near, other)
                            && !seenFromOther
                            && length >= shortest
                            && length <= longest
                            && bonded.separation(atom, other) != 1) {
                        int own = near.ids()[atom], partner = near.ids()[other];
                        bonds.add(type, Math.min(own, partner), Math.max(own, partner));
                        makers.accept(excerpt.placeOf(atom));
                    }
                }
            }
        });
        int[] places = makers.build().toArray();
        if (!ranks.isAlone()) {
            long[] old = ranks.starts(before);
            int[] standings =
                    Order.standings(ranks, IntStream.range(0, places.length).toArray(), bond -> places[bond]);
            bonds.rearrange(new Rearrangement(
                    ranks,
                    IntStream.range(0, bonds.count())
                            .map(bond -> (int)
                                    (bond < before
                                            ? old[ranks.rank()] + bond
                                            : old[ranks.size()] + standings[bond - before]))
                            .toArray()));
        }
        return ranks.sum(places.length);
    }

    /**
     * Gives a molecule id to each cluster of a group's atoms that bonds join, and returns their number.
     *
     * @param consecutive whether they are numbered on from the offset, in the order of their lowest atom ids, or else by those ids
     * @param single whether an atom with no bond is a cluster; if not, its id is 0
     */
    public int numberMolecules(Group group, int offset, boolean consecutive, boolean single) {
        Clusters clusters = clusters(group);
        int[] ids = atoms.ids(), numbers = new int[atoms.count()];
        int[] firsts = Arrays.stream(atoms.orderById())
                .filter(atom -> group.contains(atoms, atom)
                        && clusters.lowestIds()[atom] == ids[atom]
                        && (single || clusters.isLinked(atom)))
                .toArray();
        int[] standings = Order.standings(ranks, firsts, atom -> ids[atom]);
        ranks.check(() -> IntStream.range(0, firsts.length)
                .forEach(at -> numbers[firsts[at]] = Require.between(
                        consecutive ? offset + 1L + standings[at] : ids[firsts[at]],
                        1,
                        Integer.MAX_VALUE,
                        "A molecule id")));
        int[] spread = new Pool(ranks, clusters.lowestIds()).max(numbers);
        Arrays.stream(system.members(group)).forEach(atom -> atoms.molecules()[atom] = spread[atom]);
        return ranks.sum(firsts.length);
    }

    /** Shifts the image flags of a group's atoms by as much as centres on zero those of the cluster that each is bonded to. */
    public void centerImages(Group group) {
        system.settle();
        Pool clusters = new Pool(ranks, clusters(Group.ALL).lowestIds());
        int[] members = system.members(group), images = atoms.images();
        for (int axis = 0; axis < 3; axis++) {
            int along = axis;
            int[] flags = atoms.indices().map(atom -> images[3 * atom + along]).toArray();
            int[] lowest = clusters.min(flags), highest = clusters.max(flags);
            for (int atom : members) {
                images[3 * atom + axis] -= (int) Math.floorDiv((long) lowest[atom] + highest[atom], 2);
            }
        }
    }

    private Clusters clusters(Group group) {
        return new Clusters(atoms, system.topology().of(TermKind.BOND).namedIds(), group);
    }

    /** How many bonds the image flags would stretch across the box, were it repeated so many times along its edges. */
    public long tornBonds(int[] copies) {
        double[] gaps = gaps(system.topology().of(TermKind.BOND));
        return ranks.sum(IntStream.range(0, gaps.length / 3)
                .filter(at -> copyAt(0, Vec3.at(gaps, at), copies) != 0)
                .count());
    }

    /**
     * Appends the terms for the other copies of a box that is about to be repeated.
     *
     * @param rejoins whether a term goes on to the nearest image of each atom, in whatever copy that is; if not, it stays in one
     */
    void replicate(int[] copies, int idStep, boolean rejoins) {
        system.topology().forgetRemovedBonds();
        int total = copies[0] * copies[1] * copies[2];
        for (Terms terms : system.topology().all()) {
            int width = terms.kind().atoms();
            Require.between(
                    (long) system.count(terms.kind()) * total,
                    0,
                    (int) Math.min(Integer.MAX_VALUE, (long) terms.limit() * ranks.size()),
                    "The number of " + terms.kind().noun() + "s in memory");
            Repetition repetition = new Repetition(ranks, terms.count(), total);
            double[] gaps = rejoins ? repetition.move(gaps(terms), 3 * width) : new double[0];
            terms.rearrange(repetition);
            Order.indices(width * terms.count()).forEach(at -> {
                int copy = repetition.copyOf(at / width);
                terms.atomIds()[at] += (rejoins ? copyAt(copy, Vec3.at(gaps, at), copies) : copy) * idStep;
            });
        }
    }

    /** For each atom of each term, by how many edges its unwrapped position must move to be next to the atom before it. */
    private double[] gaps(Terms terms) {
        Box box = system.box();
        Excerpt excerpt = atomsOf(terms);
        Atoms named = excerpt.system().atoms();
        int[] origins = origins(terms, excerpt);
        double[] gaps = new double[3 * origins.length];
        for (int at = 0; at < origins.length; at++) {
            if (at % terms.kind().atoms() != 0) {
                Vec3 apart = named.unwrapped(origins[at], box).minus(named.unwrapped(origins[at - 1], box));
                Vec3 move = box.nearestImage(apart).minus(apart);
                Vec3.at(gaps, at - 1)
                        .plus(
                                move.norm() == 0
                                        ? Vec3.ZERO
                                        : box.fractions(box.lo().plus(move)))
                        .store(gaps, at);
            }
        }
        return gaps;
    }

    /** The copy that lies some edges from another. Copies are numbered with x running fastest. */
    private static int copyAt(int copy, Vec3 edges, int[] copies) {
        int found = 0;
        for (int axis = 0, unit = 1; axis < 3; unit *= copies[axis++]) {
            found += unit * Math.floorMod(copy / unit + Math.round(edges.get(axis)), copies[axis]);
        }
        return found;
    }
}
