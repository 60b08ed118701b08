package org.whirlmd.force;

import java.util.List;
import java.util.Optional;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.PairTable;
import org.whirlmd.model.Spacing;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * What a script's {@code pair_style} chooses: the interactions of atoms with their neighbours. Atom types count from 1.
 * For a formula of your own, extend {@link AnalyticPotential}.
 */
public abstract sealed class PairPotential
        permits AnalyticPotential, Tabulated, EmbeddedAtom, ThreeBodyPotential, Hybrid {
    private Mixing mixing = Mixing.GEOMETRIC;
    private boolean shifted;
    private boolean tailCorrected;

    PairPotential() {}

    /** Its name in scripts. */
    public abstract String style();

    /** The words that follow its name in {@code pair_style}. */
    public List<String> arguments() {
        return List.of();
    }

    public Mixing mixing() {
        return mixing;
    }

    /** How unlike types with no coefficients of their own are mixed, in styles that mix. */
    public PairPotential setMixing(Mixing value) {
        mixing = value;
        return this;
    }

    public boolean isShifted() {
        return shifted;
    }

    /** Whether each pair's energy is shifted to zero at its cutoff, in styles that have a formula. */
    public PairPotential setShifted(boolean value) {
        shifted = value;
        return this;
    }

    public boolean isTailCorrected() {
        return tailCorrected;
    }

    /** Whether energy and pressure include an estimate for the pairs beyond the cutoff, in styles with a long tail. */
    public PairPotential setTailCorrected(boolean value) {
        tailCorrected = value;
        return this;
    }

    /** Takes over what stays when a script names the same style again. */
    public void inherit(PairPotential earlier) {
        setMixing(earlier.mixing).setShifted(earlier.shifted).setTailCorrected(earlier.tailCorrected);
    }

    /** Whether the energy is more than a sum over pairs. */
    public boolean isManyBody() {
        return false;
    }

    /** The potential as it is now, for this many types. Every pair must be set, or follow by mixing. */
    public Interactions interactions(int types, Units units) {
        return terms(types, units, TypePairs.ALL);
    }

    /** The integrals of energy and virial from each cutoff to infinity, at g(r) = 1. */
    public final TailCorrection tail(AtomSystem system) {
        return tail(system, TypePairs.ALL);
    }

    /** Two types' energy and force at some distances. Of an embedded-atom potential, that is the pair part. */
    public final PairTable tabulate(
            AtomSystem system,
            int typeI,
            int typeJ,
            String name,
            Spacing spacing,
            int count,
            double inner,
            double outer) {
        Interactions all = interactions(system.types(), system.units());
        if ((all.features() & Kernels.BONDS) != 0) {
            throw new WhirlException("A three-body potential cannot be written as a pair table");
        }
        Curve curve = all.curve(system.requireType(typeI), system.requireType(typeJ));
        double[] distances = spacing.distances(count, inner, outer),
                energies = new double[count],
                forces = new double[count];
        for (int at = 0; at < count; at++) {
            Curve.Point point = curve.at(distances[at]);
            if (!Double.isFinite(point.value() + point.slope())) {
                throw new WhirlException("The potential is not finite at the distance " + distances[at]
                        + curve.limit().map(limit -> ": " + limit).orElse(""));
            }
            energies[at] = point.value();
            forces[at] = 0 - point.slope();
        }
        return new PairTable(name, Optional.of(spacing), inner, outer, distances, energies, forces, List.of());
    }

    /** Whether coefficients were given for two types. */
    public abstract boolean isSet(int typeI, int typeJ);

    abstract Terms terms(int types, Units units, TypePairs served);

    TailCorrection tail(AtomSystem system, TypePairs served) {
        return TailCorrection.NONE;
    }
}
