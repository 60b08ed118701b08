package org.whirlmd;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import org.whirlmd.analysis.PairLaw;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.force.Curve;
import org.whirlmd.force.PairBinding;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.SpecialBonds;
import org.whirlmd.model.SpecialNeighbors;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** A simulation's pair potential for analysis, which may ask from several threads. */
final class BoundPairLaw implements PairLaw {
    private record Curves(Curve vanDerWaals, Curve coulomb) {}

    private final AtomSystem system;
    private final Atoms atoms;
    private final Box box;
    private final PairBinding pairs;
    private final double cutoff;
    private final @Nullable SpecialNeighbors special;
    private final AtomicReferenceArray<@Nullable Curves> curves;

    BoundPairLaw(PairBinding pairs, AtomSystem system) {
        this.system = system;
        this.pairs = pairs;
        atoms = system.atoms();
        box = system.box();
        cutoff = pairs.cutoff();
        special = !system.ranks().isAlone() || !system.topology().holdsTerms()
                ? null
                : SpecialNeighbors.weighted(atoms, system.topology());
        curves = new AtomicReferenceArray<>((SpecialBonds.SHELLS + 1) * system.types() * system.types());
    }

    @Override
    public PairLaw on(AtomSystem excerpt) {
        return excerpt.equals(system) ? this : new BoundPairLaw(pairs, excerpt);
    }

    @Override
    public double cutoff() {
        return cutoff;
    }

    @Override
    public Value between(int atomI, int atomJ, Vec3 separation) {
        Curves both = curves(bonds(atomI, atomJ, separation), atoms.types()[atomI], atoms.types()[atomJ]);
        double distance = Math.sqrt(separation.dot(separation));
        double charges = atoms.style().hasCharges() ? atoms.charges()[atomI] * atoms.charges()[atomJ] : 0;
        Curve.Point point = both.vanDerWaals
                .at(distance)
                .plus(
                        charges == 0
                                ? Curve.Point.ZERO
                                : both.coulomb.at(distance).times(charges));
        return new Value(point.value(), distance == 0 ? 0 : -point.slope() / distance);
    }

    @Override
    public boolean hasExclusions() {
        return special != null || !system.exclusions().isEmpty();
    }

    @Override
    public boolean excludes(int atomI, int atomJ) {
        return system.exclusions().excludes(atoms, atomI, atomJ);
    }

    @Override
    public boolean silences(int atomI, int atomJ, Vec3 separation) {
        int bonds = bonds(atomI, atomJ, separation);
        return bonds > 0 && system.topology().specialBonds().silences(bonds);
    }

    /** Only the nearest image of an atom is bonded to another. */
    private int bonds(int atomI, int atomJ, Vec3 separation) {
        int bonds = special == null ? 0 : special.separation(atomI, atomJ);
        for (int axis = 0; bonds > 0 && axis < box.dimension(); axis++) {
            if (box.isPeriodic(axis)
                    && Math.abs(box.fractions(box.lo().plus(separation)).get(axis)) > 0.5) {
                return 0;
            }
        }
        return bonds;
    }

    private Curves curves(int bonds, int typeI, int typeJ) {
        int at = (bonds * system.types() + typeI - 1) * system.types() + typeJ - 1;
        Curves found = curves.get(at);
        if (found == null) {
            if (pairs.isManyBody()) {
                throw new WhirlException("A many-body potential has no energy or force of a single pair");
            }
            if (pairs.hasSites()) {
                throw new WhirlException("TIP4P water has no energy or force of a single pair of atoms");
            }
            synchronized (pairs) {
                found = new Curves(pairs.vanDerWaals(bonds, typeI, typeJ), pairs.coulomb(bonds, typeI, typeJ));
            }
            curves.set(at, found);
        }
        return found;
    }
}
