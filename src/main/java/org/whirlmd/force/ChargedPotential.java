package org.whirlmd.force;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.PairParameters.Coefficients;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * A van der Waals potential plus the energy of the charges, such as {@code lj/cut/coul/long} in scripts. Coefficients
 * may be given to the parts or to the whole. Shifts and tail corrections apply to the van der Waals part. The hydrogens of
 * {@link FourSiteWater} take no part in it.
 *
 * {@snippet :
 * new ChargedPotential(new LennardJones(10).set(1, 1, 0.1553, 3.166).set(2, 2, 0, 1), Coulomb.longRange(10));
 * }
 */
public final class ChargedPotential extends PairPotential implements Parametric {
    private final AnalyticPotential vanDerWaals;
    private final Coulomb coulomb;

    public ChargedPotential(AnalyticPotential vanDerWaals, Coulomb coulomb) {
        this.vanDerWaals = vanDerWaals;
        this.coulomb = coulomb;
        setMixing(vanDerWaals.mixing());
        setShifted(vanDerWaals.isShifted());
        setTailCorrected(vanDerWaals.isTailCorrected());
    }

    @Override
    public String style() {
        return vanDerWaals.style() + "/" + coulomb.style();
    }

    @Override
    public List<String> arguments() {
        return coulomb.argumentsAround(vanDerWaals.arguments());
    }

    /**
     * The van der Waals coefficients, and optionally their cutoff. Where pairs can have Coulomb cutoffs of their own,
     * that is the Coulomb cutoff too, unless another follows.
     */
    @Override
    public ChargedPotential set(int typeI, int typeJ, List<Double> values) {
        int cutoffs = takesCutoffs() ? values.size() - vanDerWaals.coefficientCount() : 0;
        vanDerWaals.set(typeI, typeJ, cutoffs == 2 ? values.subList(0, values.size() - 1) : values);
        coulomb.set(typeI, typeJ, cutoffs > 0 ? List.of(values.getLast()) : List.of());
        return this;
    }

    @Override
    public boolean isSet(int typeI, int typeJ) {
        return vanDerWaals.isSet(typeI, typeJ);
    }

    @Override
    public List<Coefficients> given() {
        return vanDerWaals.given().stream()
                .map(pair -> coefficients(pair.typeI(), pair.typeJ(), true))
                .toList();
    }

    @Override
    public Coefficients coefficients(int typeI, int typeJ, boolean withCutoff) {
        List<Double> values = new ArrayList<>(
                vanDerWaals.coefficients(typeI, typeJ, withCutoff).values());
        values.addAll(
                coulomb.coefficients(typeI, typeJ, withCutoff && takesCutoffs()).values());
        return new Coefficients(typeI, typeJ, List.copyOf(values));
    }

    @Override
    public boolean followsFromLikePairs() {
        return vanDerWaals.followsFromLikePairs() && coulomb.followsFromLikePairs();
    }

    @Override
    public ChargedPotential setMixing(Mixing value) {
        super.setMixing(value);
        vanDerWaals.setMixing(value);
        coulomb.setMixing(value);
        return this;
    }

    @Override
    public ChargedPotential setShifted(boolean value) {
        super.setShifted(value);
        vanDerWaals.setShifted(value);
        return this;
    }

    @Override
    public ChargedPotential setTailCorrected(boolean value) {
        super.setTailCorrected(value);
        vanDerWaals.setTailCorrected(value);
        return this;
    }

    @Override
    public void inherit(PairPotential earlier) {
        super.inherit(earlier);
        if (earlier instanceof ChargedPotential same) {
            vanDerWaals.inherit(same.vanDerWaals);
            coulomb.inherit(same.coulomb);
        }
    }

    @Override
    Stream<Part> leaves(TypePairs served) {
        return Stream.of(new Part(vanDerWaals, repelling(served), this), new Part(coulomb, served, this));
    }

    @Override
    Terms terms(int types, Units units, TypePairs served) {
        return vanDerWaals.terms(types, units, repelling(served));
    }

    @Override
    TailCorrection tail(AtomSystem system, TypePairs served) {
        return vanDerWaals.tail(system, repelling(served));
    }

    @Override
    void requireSound(int types) {
        coulomb.water()
                .map(FourSiteWater::hydrogenType)
                .filter(type ->
                        isSet(type, type) && vanDerWaals.pair(type, type).get(0) != 0)
                .ifPresent(type -> {
                    throw new WhirlException("The hydrogens of " + style()
                            + " have no van der Waals energy, so the epsilon of atom type " + type + " must be 0");
                });
    }

    private TypePairs repelling(TypePairs served) {
        int hydrogen = coulomb.water().map(FourSiteWater::hydrogenType).orElse(0);
        return (typeI, typeJ) -> typeI != hydrogen && typeJ != hydrogen && served.has(typeI, typeJ);
    }

    private boolean takesCutoffs() {
        return coulomb.takesCutoffs() && vanDerWaals.takesCutoffs();
    }
}
