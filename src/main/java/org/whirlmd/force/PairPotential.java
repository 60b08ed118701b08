package org.whirlmd.force;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.SpecialBonds;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * What a script's {@code pair_style} chooses: the interactions of atoms with their neighbours. Atom types count from 1.
 * For a formula of your own, use {@link CustomPairs} or extend {@link AnalyticPotential}.
 */
public abstract sealed class PairPotential
        permits AnalyticPotential,
                Coulomb,
                ChargedPotential,
                CustomPairs,
                ExpressionPairs,
                Tabulated,
                EmbeddedAtom,
                ThreeBodyPotential,
                Hybrid {
    private Mixing mixing = Mixing.GEOMETRIC;
    private int highestType;
    private boolean shifted;
    private boolean tailCorrected;
    private boolean computed = true;
    private Optional<List<Double>> specialVanDerWaals = Optional.empty(), specialCoulomb = Optional.empty();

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

    public boolean isComputed() {
        return computed;
    }

    /** Whether it exerts forces. If not, analysis and a long-range solver still see it. */
    public PairPotential setComputed(boolean value) {
        computed = value;
        return this;
    }

    public Optional<List<Double>> specialVanDerWaals() {
        return specialVanDerWaals;
    }

    /** Gives a part of a hybrid weights for 1-2, 1-3 and 1-4 pairs, in place of the system's. */
    public PairPotential setSpecialVanDerWaals(List<Double> weights) {
        specialVanDerWaals = Optional.of(SpecialBonds.requireWeights(weights));
        return this;
    }

    public Optional<List<Double>> specialCoulomb() {
        return specialCoulomb;
    }

    /** The same for the energy of charges. */
    public PairPotential setSpecialCoulomb(List<Double> weights) {
        specialCoulomb = Optional.of(SpecialBonds.requireWeights(weights));
        return this;
    }

    /** The Coulomb cutoff, if a long-range solver must add the rest of the charges' energy. */
    public final OptionalDouble longRangeCutoff() {
        double[] cutoffs = leaves(Coulomb.class)
                .filter(coulomb -> coulomb.law() == CoulombLaw.LONG)
                .mapToDouble(Coulomb::cutoff)
                .distinct()
                .toArray();
        if (cutoffs.length > 1) {
            throw new WhirlException("The long-range sub-styles of a hybrid must have the same Coulomb cutoff, not "
                    + cutoffs[0] + " and " + cutoffs[1]);
        }
        return Arrays.stream(cutoffs).findFirst();
    }

    /** The water model, if the style moves charges off their atoms. */
    public final Optional<FourSiteWater> fourSiteWater() {
        List<FourSiteWater> models = leaves(Coulomb.class)
                .flatMap(coulomb -> coulomb.water().stream())
                .distinct()
                .toList();
        if (models.size() > 1) {
            throw new WhirlException("The TIP4P sub-styles of a hybrid must describe the same water");
        }
        return models.stream().findFirst();
    }

    final void resolveLabels(AtomSystem system) {
        leaves(Coulomb.class).forEach(coulomb -> coulomb.resolveWaterLabels(system));
    }

    /** The part that has the coefficients for the end atoms of CHARMM's dihedrals. */
    public final Optional<CharmmLennardJones> charmm() {
        return leaves(CharmmLennardJones.class).findFirst();
    }

    /** Takes over what stays when a script names the same style again. */
    public void inherit(PairPotential earlier) {
        setMixing(earlier.mixing)
                .setShifted(earlier.shifted)
                .setTailCorrected(earlier.tailCorrected)
                .setComputed(earlier.computed);
    }

    /** Whether the energy is more than a sum over pairs. */
    public boolean isManyBody() {
        return false;
    }

    /**
     * The potential as it is now, for this many types, between atoms with no charges or bonds; {@link PairBinding} adds
     * those. Every pair must be set, or follow by mixing.
     *
     * @hidden
     */
    public Interactions interactions(int types, Units units) {
        return terms(types, units, TypePairs.ALL);
    }

    /** The integrals of energy and virial from each cutoff to infinity, at g(r) = 1. */
    public final TailCorrection tail(AtomSystem system) {
        return tail(system, TypePairs.ALL);
    }

    /** Whether coefficients were given for two types. */
    public abstract boolean isSet(int typeI, int typeJ);

    abstract Terms terms(int types, Units units, TypePairs served);

    TailCorrection tail(AtomSystem system, TypePairs served) {
        return TailCorrection.NONE;
    }

    /** Notes that coefficients are being given for two types, and returns their key. */
    final List<Integer> noted(int typeI, int typeJ) {
        List<Integer> key = TypePairs.key(typeI, typeJ);
        highestType = Math.max(highestType, key.getLast());
        return key;
    }

    /** The highest type that has been given coefficients. */
    int highestType() {
        return highestType;
    }

    /** Throws if settings contradict each other. */
    void requireSound(int types) {}

    /** For some of the pairs. */
    Interactions interactions(int types, Units units, TypePairs served) {
        return served.hasAll(types) ? interactions(types, units) : terms(types, units, served);
    }

    Stream<Part> leaves(TypePairs served) {
        return Stream.of(new Part(this, served, this));
    }

    private <T> Stream<T> leaves(Class<T> type) {
        return leaves(TypePairs.ALL)
                .map(Part::potential)
                .filter(type::isInstance)
                .map(type::cast);
    }
}
