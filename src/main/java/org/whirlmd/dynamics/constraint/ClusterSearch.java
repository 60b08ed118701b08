package org.whirlmd.dynamics.constraint;

import static org.whirlmd.dynamics.program.Clusters.WIDTH;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.whirlmd.dynamics.program.Clusters;
import org.whirlmd.dynamics.program.Figure;
import org.whirlmd.model.AtomIndex;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Route;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.WhirlException;

/** Sorts the constrained bonds of a system into stars around their centres, and finds the angles that close them. */
final class ClusterSearch {
    /** Below this sine, an angle's three constraints are too nearly parallel to be told apart. */
    private static final double FLATTEST = 1e-3;

    /** The indices of the constrained terms. */
    final BitSet bonds = new BitSet(), angles = new BitSet();

    private final AtomSystem system;
    private final Atoms atoms;

    /** As in {@link Clusters}. */
    private final int[] members;

    /** For each cluster, the type of its angle and then those of its bonds; zero for what it lacks. */
    private final int[] types;

    private int count;

    /**
     * Searches among the bonds with both atoms in the group.
     *
     * @param atomTypes those whose every bond is constrained
     */
    ClusterSearch(
            AtomSystem system, Group group, IntPredicate bondTypes, IntPredicate angleTypes, IntPredicate atomTypes) {
        this.system = system;
        atoms = system.atoms();
        AtomIndex index = new AtomIndex(atoms);
        Terms all = system.topology().of(TermKind.BOND);
        int[] ends = Arrays.stream(all.atomIds(), 0, 2 * all.count())
                .map(index::ofBonded)
                .toArray();
        int[] degrees = new int[atoms.count()], clusterOf = new int[atoms.count()];
        for (int bond = 0; bond < all.count(); bond++) {
            int first = ends[2 * bond], second = ends[2 * bond + 1];
            if (group.contains(atoms, first)
                    && group.contains(atoms, second)
                    && (bondTypes.test(all.types()[bond])
                            || atomTypes.test(atoms.types()[first])
                            || atomTypes.test(atoms.types()[second]))) {
                bonds.set(bond);
                degrees[first]++;
                degrees[second]++;
            }
        }
        members = new int[WIDTH * Math.min(bonds.cardinality(), atoms.count() / 2)];
        types = new int[members.length];
        Arrays.fill(clusterOf, -1);
        bonds.stream().forEach(bond -> {
            int first = ends[2 * bond], second = ends[2 * bond + 1];
            int center = degrees[second] > degrees[first] ? second : first, outer = first + second - center;
            requireStar(center, outer, degrees);
            if (clusterOf[center] < 0) {
                clusterOf[center] = count++;
                Arrays.fill(members, WIDTH * (count - 1), WIDTH * count, center);
            }
            int place = WIDTH * clusterOf[center] + 1 + bondsOf(clusterOf[center]);
            members[place] = outer;
            types[place] = all.types()[bond];
        });
        closeAngles(angleTypes, index, clusterOf);
    }

    /** A cluster counts for the group that has its centre, if that passes the test. */
    int removedFreedom(Group group, IntPredicate counted) {
        return IntStream.range(0, count)
                .filter(cluster -> counted.test(members[WIDTH * cluster]))
                .filter(cluster -> group.contains(atoms, members[WIDTH * cluster]))
                .map(cluster -> bondsOf(cluster) + Math.min(1, types[WIDTH * cluster]))
                .sum();
    }

    BitSet heldAtoms() {
        BitSet held = new BitSet();
        Arrays.stream(members, 0, WIDTH * count).forEach(held::set);
        return held;
    }

    /** For each atom, the id of its cluster's central atom, or else -1. */
    int[] hubIds() {
        int[] hubs = new int[atoms.count()];
        Arrays.fill(hubs, -1);
        for (int at = 0; at < WIDTH * count; at++) {
            hubs[members[at]] = atoms.ids()[members[at - at % WIDTH]];
        }
        return hubs;
    }

    /** Those with an atom in the core of an excerpt. Others may lack some of their bonds. */
    Clusters clusters(Equilibria equilibria, IntPredicate isCore) {
        int[] kept = IntStream.range(0, count)
                .filter(cluster -> Arrays.stream(members, WIDTH * cluster, WIDTH * (cluster + 1))
                        .anyMatch(isCore))
                .toArray();
        List<Figure> figures = new ArrayList<>();
        Map<Figure, Integer> known = new HashMap<>();
        int[] indices = new int[kept.length];
        for (int at = 0; at < kept.length; at++) {
            indices[at] = at > 0 && isLike(kept[at], kept[at - 1])
                    ? indices[at - 1]
                    : known.computeIfAbsent(figure(kept[at], equilibria), figure -> {
                        figures.add(figure);
                        return figures.size() - 1;
                    });
        }
        return new Clusters(Route.pick(members, kept, WIDTH), indices, figures);
    }

    private void requireStar(int center, int outer, int[] degrees) {
        if (degrees[outer] > 1) {
            throw new WhirlException(("The bonded atoms %d and %d both have further constrained bonds, but a cluster"
                            + " must be one central atom with its partners")
                    .formatted(atoms.ids()[center], atoms.ids()[outer]));
        }
        if (degrees[center] >= WIDTH) {
            throw new WhirlException("Atom %d has %d constrained bonds, but a cluster can have at most %d"
                    .formatted(atoms.ids()[center], degrees[center], WIDTH - 1));
        }
    }

    /** Only a cluster of three atoms can have its angle constrained. */
    private void closeAngles(IntPredicate angleTypes, AtomIndex index, int[] clusterOf) {
        Terms all = system.topology().of(TermKind.ANGLE);
        int[] ids = all.atomIds();
        for (int angle = 0; angle < all.count(); angle++) {
            int cluster = angleTypes.test(all.types()[angle]) ? clusterOf[index.ofBonded(ids[3 * angle + 1])] : -1;
            if (cluster >= 0 && bondsOf(cluster) == 2) {
                int first = index.ofBonded(ids[3 * angle]), last = index.ofBonded(ids[3 * angle + 2]);
                int one = members[WIDTH * cluster + 1], other = members[WIDTH * cluster + 2];
                if ((first == one && last == other) || (first == other && last == one)) {
                    angles.set(angle);
                    types[WIDTH * cluster] = all.types()[angle];
                }
            }
        }
    }

    private int bondsOf(int cluster) {
        int found = 0;
        for (int member = 1; member < WIDTH; member++) {
            found += Math.min(1, types[WIDTH * cluster + member]);
        }
        return found;
    }

    private boolean isLike(int cluster, int other) {
        boolean alike = true;
        for (int own = WIDTH * cluster, theirs = WIDTH * other; own < WIDTH * (cluster + 1); own++, theirs++) {
            alike &= types[own] == types[theirs] && atoms.types()[members[own]] == atoms.types()[members[theirs]];
        }
        return alike;
    }

    private Figure figure(int cluster, Equilibria equilibria) {
        List<Double> masses = new ArrayList<>(), lengths = new ArrayList<>();
        for (int member = 0; member <= bondsOf(cluster); member++) {
            int at = WIDTH * cluster + member;
            masses.add(system.mass(atoms.types()[members[at]]));
            if (member > 0) {
                lengths.add(equilibria.of(TermKind.BOND, types[at]));
                if (!(lengths.getLast() > 0)) {
                    throw new WhirlException(
                            "Bond type " + types[at] + " cannot be constrained: it has no positive rest length");
                }
            }
        }
        int angleType = types[WIDTH * cluster];
        if (angleType > 0) {
            double angle = equilibria.of(TermKind.ANGLE, angleType), a = lengths.get(0), b = lengths.get(1);
            if (!(Math.abs(Math.sin(angle)) > FLATTEST)) {
                throw new WhirlException("Angle type " + angleType
                        + " cannot be constrained, since its atoms lie on a line at rest: make them a rigid body");
            }
            lengths.add(Math.sqrt(a * a + b * b - 2 * a * b * Math.cos(angle)));
        }
        return new Figure(masses, lengths);
    }
}
