package org.whirlmd.model;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A template for molecules.
 *
 * @param atoms of style full, with the ids 1, 2 and so on in this order, and molecule ids from 1
 * @param topology the terms between those ids
 */
public record Molecule(Atoms atoms, Topology topology) {
    /** Puts a template together. Its atoms count from 1, in the order of adding. */
    public static final class Builder {
        private final Atoms atoms = new Atoms(AtomStyle.FULL);
        private final Topology topology = new Topology(AtomStyle.FULL);

        private Builder() {}

        /** Adds an atom, with its charge in charge units and its position in length units. */
        public Builder atom(int type, double charge, Vec3 position) {
            if (!Double.isFinite(charge) || !position.isFinite()) {
                throw new WhirlException(
                        "Atom " + (atoms.count() + 1) + " of the molecule needs a finite charge and position");
            }
            int atom = atoms.add(
                    atoms.count() + 1, Require.between(type, 1, AtomSystem.MAX_TYPES, "An atom type"), position);
            atoms.charges()[atom] = charge;
            atoms.molecules()[atom] = 1;
            return this;
        }

        /** Adds a bond, angle, dihedral or improper between atoms that are there already. An angle has its vertex in the middle. */
        public Builder term(TermKind kind, int type, int... members) {
            if (IntStream.of(members).distinct().count() != kind.atoms()) {
                throw new WhirlException("Each " + kind.noun() + " needs " + kind.atoms() + " different atoms, unlike "
                        + Arrays.toString(members));
            }
            IntStream.of(members).forEach(id -> Require.between(id, 1, atoms.count(), "An atom of the molecule"));
            Terms terms =
                    topology.of(kind).typeCount() == 0 ? topology.define(kind, Terms.MAX_TYPES) : topology.of(kind);
            terms.add(type, members);
            return this;
        }

        /** The template, which later calls of this builder would still change. */
        public Molecule build() {
            if (atoms.count() == 0) {
                throw new WhirlException("A molecule needs an atom");
            }
            return new Molecule(atoms, topology);
        }
    }

    public static Builder builder() {
        return new Builder();
    }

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
