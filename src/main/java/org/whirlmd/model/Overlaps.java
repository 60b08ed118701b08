package org.whirlmd.model;

import java.util.Arrays;
import java.util.function.BiPredicate;

/** Picks, in the order of storage, each atom of one group that is still too close to one of another. */
final class Overlaps {
    private final Excerpt excerpt;
    private final AtomSystem near;
    private final Atoms atoms;
    private final Group first, second;
    private final ProximityGrid grid;
    private final BiPredicate<Integer, Integer> silenced;

    Overlaps(AtomSystem system, Group first, Group second, double distance) {
        this.first = first;
        this.second = second;
        excerpt = Excerpt.near(system, distance, Excerpt.Retinue.SPECIAL);
        near = excerpt.system();
        atoms = near.atoms();
        grid = new ProximityGrid(near.box(), atoms, distance, atoms.count());
        silenced = system.ranks().agree(() -> silencedPairs(near));
    }

    /** Their rising indices in this process's share. */
    int[] doomed() {
        grid.update();
        // Which atom of a pair goes depends on the order, but which atoms have a close one does not.
        int[] crowded = near.select(atom -> excerpt.answersFor(atom)
                && first.contains(atoms, atom)
                && !grid.isClear(
                        Vec3.at(atoms.positions(), atom),
                        (other, _) -> other != atom && second.contains(atoms, other)));
        double[] fates = new double[atoms.count()];
        // Each process assumes fates for its neighbours' atoms, until those are confirmed. Only earlier atoms matter,
        // so this ends.
        while (true) {
            for (int atom : crowded) {
                fates[atom] = mustGo(atom, fates) ? 1 : 0;
            }
            double[] atHome = excerpt.sendHome(fates, 1), told = excerpt.fetch(atHome, 1);
            if (!excerpt.ranks().any(!Arrays.equals(told, fates))) {
                return Order.indices(atHome.length)
                        .filter(atom -> atHome[atom] != 0)
                        .toArray();
            }
            fates = told;
        }
    }

    private boolean mustGo(int atom, double[] fates) {
        return !grid.isClear(Vec3.at(atoms.positions(), atom), (other, image) -> {
            if (other == atom
                    || !second.contains(atoms, other)
                    || silenced.test(atom, other)
                    || near.exclusions().excludes(atoms, atom, other)) {
                return false;
            }
            // Across a periodic face the lower id goes, as in LAMMPS, where the other's fate is unknown there.
            boolean eitherMayGo = second.contains(atoms, atom) && first.contains(atoms, other);
            return image ? !eitherMayGo || atoms.ids()[atom] < atoms.ids()[other] : other > atom || fates[other] == 0;
        });
    }

    /** Tests whether bonds switch off all pair forces between two atoms. */
    private static BiPredicate<Integer, Integer> silencedPairs(AtomSystem system) {
        if (!system.topology().holdsTerms()) {
            return (_, _) -> false;
        }
        SpecialBonds weights = system.topology().specialBonds();
        SpecialNeighbors neighbors = SpecialNeighbors.weighted(system.atoms(), system.topology());
        return (atom, other) -> {
            int bonds = neighbors.separation(atom, other);
            return bonds > 0 && weights.silences(bonds);
        };
    }
}
