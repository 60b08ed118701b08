package org.whirlmd.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Changes the bonded terms and the molecule ids of a system between runs. Atoms are given by their indices. */
public final class TopologyEditor {
    private final AtomSystem system;
    private final Atoms atoms;
    private final AtomIndex index;

    public TopologyEditor(AtomSystem system) {
        this.system = system;
        atoms = system.atoms();
        if (!atoms.style().hasMolecules()) {
            throw new WhirlException("Atom style " + atoms.style().spelling() + " has no bonds or molecules");
        }
        index = new AtomIndex(atoms);
    }

    /** The terms of a kind in which all atoms, or else any, pass a test. */
    public BitSet select(TermKind kind, IntPredicate test, boolean all) {
        int[] origins = system.topology().of(kind).origins(index);
        BitSet selected = new BitSet();
        for (int from = 0; from < origins.length; from += kind.atoms()) {
            IntStream members = Arrays.stream(origins, from, from + kind.atoms());
            selected.set(from / kind.atoms(), all ? members.allMatch(test) : members.anyMatch(test));
        }
        return selected;
    }

    /** Adds one term between different atoms, which are given by their ids. */
    public void add(TermKind kind, int type, int... ids) {
        Arrays.stream(ids).forEach(index::ofBonded);
        if (Arrays.stream(ids).distinct().count() < ids.length) {
            throw new WhirlException("The " + kind.noun() + " names an atom twice: " + Arrays.toString(ids));
        }
        system.topology().of(kind).add(type, ids);
    }

    /** Bonds each atom of one group to those of another within a range of distances, unless it is already. Returns how many. */
    public int bondNear(Group first, Group second, int type, double shortest, double longest) {
        system.settle();
        Box box = system.box();
        Terms bonds = system.topology().of(TermKind.BOND);
        int before = bonds.count();
        SpecialNeighbors bonded = new SpecialNeighbors(atoms, bonds);
        // The grid leaves out a pair that is at exactly its distance.
        ProximityGrid grid = new ProximityGrid(
                box, atoms, Require.positive(longest, "The longest bond") * (1 + 1e-9), Math.max(1, atoms.count()));
        for (int atom : system.members(first)) {
            Vec3 position = Vec3.at(atoms.positions(), atom);
            IntStream.Builder near = IntStream.builder();
            grid.isClear(position, (other, _) -> {
                near.add(other);
                return false;
            });
            for (int other : near.build().sorted().distinct().toArray()) {
                boolean seenFromOther = other <= atom && first.contains(atoms, other) && second.contains(atoms, atom);
                double length = box.nearestImage(
                                Vec3.at(atoms.positions(), other).minus(position))
                        .norm();
                if (second.contains(atoms, other)
                        && !seenFromOther
                        && length >= shortest
                        && length <= longest
                        && bonded.separation(atom, other) != 1) {
                    int own = atoms.ids()[atom], partner = atoms.ids()[other];
                    bonds.add(type, Math.min(own, partner), Math.max(own, partner));
                }
            }
        }
        return bonds.count() - before;
    }

    /**
     * Gives a molecule id to each cluster of a group's atoms that bonds join, and returns their number.
     *
     * @param consecutive whether they are numbered on from the offset, in the order of their lowest atom ids, or else by those ids
     * @param single whether an atom with no bond is a cluster; if not, its id is 0
     */
    public int numberMolecules(Group group, int offset, boolean consecutive, boolean single) {
        int[] firsts = firstOfCluster(group);
        BitSet joined = new BitSet();
        Arrays.stream(system.topology().of(TermKind.BOND).origins(index)).forEach(joined::set);
        int clusters = 0;
        for (int atom : atoms.orderById()) {
            if (!group.contains(atoms, atom)) {
                continue;
            }
            if (firsts[atom] != atom) {
                atoms.molecules()[atom] = atoms.molecules()[firsts[atom]];
            } else if (single || joined.get(atom)) {
                clusters++;
                atoms.molecules()[atom] = Require.between(
                        consecutive ? (long) offset + clusters : atoms.ids()[atom],
                        1,
                        Integer.MAX_VALUE,
                        "A molecule id");
            } else {
                atoms.molecules()[atom] = 0;
            }
        }
        return clusters;
    }

    /** Shifts the image flags of a group's atoms by as much as centres on zero those of the cluster that each is bonded to. */
    public void centerImages(Group group) {
        system.settle();
        int[] firsts = firstOfCluster(Group.ALL), members = system.members(group), images = atoms.images();
        int[] lowest = images.clone(), highest = images.clone();
        for (int axis = 0; axis < 3; axis++) {
            for (int atom = 0; atom < firsts.length; atom++) {
                int at = 3 * firsts[atom] + axis;
                lowest[at] = Math.min(lowest[at], images[3 * atom + axis]);
                highest[at] = Math.max(highest[at], images[3 * atom + axis]);
            }
            for (int atom : members) {
                int at = 3 * firsts[atom] + axis;
                images[3 * atom + axis] -= (int) Math.floorDiv((long) lowest[at] + highest[at], 2);
            }
        }
    }

    /** For each atom, the one with the lowest id that bonds within a group join it to. */
    private int[] firstOfCluster(Group group) {
        int[] parents = atoms.indices().toArray(),
                ends = system.topology().of(TermKind.BOND).origins(index);
        for (int end = 0; end < ends.length; end += 2) {
            if (group.contains(atoms, ends[end]) && group.contains(atoms, ends[end + 1])) {
                int one = root(parents, ends[end]), other = root(parents, ends[end + 1]);
                boolean lower = atoms.ids()[one] < atoms.ids()[other];
                parents[lower ? other : one] = lower ? one : other;
            }
        }
        Arrays.setAll(parents, atom -> root(parents, atom));
        return parents;
    }

    /** How many bonds the image flags would stretch across the box, were it repeated so many times along its edges. */
    public long tornBonds(int[] copies) {
        Vec3[] gaps = gaps(system.topology().of(TermKind.BOND));
        return Stream.of(gaps).filter(gap -> copyAt(0, gap, copies) != 0).count();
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
            int length = terms.count();
            Vec3[] gaps = rejoins ? gaps(terms) : new Vec3[0];
            for (int copy = 1; length > 0 && copy < total; copy++) {
                terms.append(terms, length, copy * idStep);
            }
            for (long at = 0; at < (long) total * gaps.length; at++) {
                int copy = (int) (at / gaps.length);
                terms.atomIds()[(int) at] += (copyAt(copy, gaps[(int) (at % gaps.length)], copies) - copy) * idStep;
            }
        }
    }

    /** For each atom of each term, by how many edges its unwrapped position must move to be next to the atom before it. */
    private Vec3[] gaps(Terms terms) {
        Box box = system.box();
        int[] origins = terms.origins(index);
        Vec3[] gaps = new Vec3[origins.length];
        for (int at = 0; at < origins.length; at++) {
            gaps[at] = Vec3.ZERO;
            if (at % terms.kind().atoms() != 0) {
                Vec3 apart = atoms.unwrapped(origins[at], box).minus(atoms.unwrapped(origins[at - 1], box));
                Vec3 move = box.nearestImage(apart).minus(apart);
                gaps[at] = move.norm() == 0
                        ? gaps[at - 1]
                        : gaps[at - 1].plus(box.fractions(box.lo().plus(move)));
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

    private static int root(int[] parents, int atom) {
        int root = atom;
        while (parents[root] != root) {
            parents[root] = parents[parents[root]];
            root = parents[root];
        }
        return root;
    }
}
