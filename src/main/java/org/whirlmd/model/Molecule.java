package org.whirlmd.model;

/**
 * A template for molecules.
 *
 * @param atoms of style full, with the ids 1, 2 and so on in this order, and molecule ids from 1
 * @param topology the terms between those ids
 */
public record Molecule(Atoms atoms, Topology topology) {
    /** The mean of the positions. */
    public Vec3 center() {
        Vec3 sum = Vec3.ZERO;
        for (int atom = 0; atom < atoms.count(); atom++) {
            sum = sum.plus(Vec3.at(atoms.positions(), atom));
        }
        return sum.times(1.0 / atoms.count());
    }

    /** Whether any atom has a charge. */
    public boolean isCharged() {
        return atoms.indices().anyMatch(atom -> atoms.charges()[atom] != 0);
    }
}
