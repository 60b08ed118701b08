package org.whirlmd.force;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.math3.analysis.differentiation.DerivativeStructure;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;

/**
 * Lennard-Jones with CHARMM's energy switch, {@code lj/charmm} in the names of styles. From an inner distance ri to the
 * cutoff rc, the energy is multiplied by (rc^2 - r^2)^2 (rc^2 + 2 r^2 - 3 ri^2) / (rc^2 - ri^2)^3. It mixes arithmetically
 * unless told otherwise. Epsilon and sigma may be followed by the two that CHARMM's dihedrals use for their end atoms.
 */
public final class CharmmLennardJones extends AnalyticPotential {
    private final double inner;

    public CharmmLennardJones(double inner, double cutoff) {
        super("lj/charmm", cutoff, "epsilon", "sigma", "epsilon14", "sigma14");
        requireSwitch(inner, cutoff);
        this.inner = inner;
        setMixing(Mixing.ARITHMETIC);
    }

    static void requireSwitch(double inner, double cutoff) {
        Require.positive(
                cutoff - Require.notNegative(inner, "The inner cutoff"), "The outer cutoff less the inner one");
    }

    static double switching(double inner, double cutoff, double distance) {
        return switching(inner, cutoff, new DerivativeStructure(1, 0, distance)).getValue();
    }

    private static DerivativeStructure switching(double inner, double cutoff, DerivativeStructure r) {
        if (r.getValue() <= inner) {
            return r.createConstant(1);
        }
        DerivativeStructure left = r.multiply(r).negate().add(cutoff * cutoff).divide(cutoff * cutoff - inner * inner);
        return left.multiply(left).multiply(left.multiply(-2).add(3));
    }

    /**
     * The coefficients of two types at the ends of a dihedral. They have no cutoff.
     *
     * @hidden
     */
    public LennardJonesTable.Pair oneFour(int typeI, int typeJ) {
        Pair pair = pair(typeI, typeJ);
        return new LennardJonesTable.Pair(pair.get(2), pair.get(3), Double.POSITIVE_INFINITY);
    }

    @Override
    public List<String> arguments() {
        return List.of(Double.toString(inner), Double.toString(cutoff()));
    }

    @Override
    public AnalyticPotential set(int typeI, int typeJ, List<Double> values) {
        return super.set(
                typeI,
                typeJ,
                values.size() == 2
                        ? Stream.concat(values.stream(), values.stream()).toList()
                        : values);
    }

    @Override
    protected Formula formula(Pair pair, Units units) {
        Formula plain = LennardJones.formula(pair.get(0), pair.get(1));
        return r -> plain.energy(r).multiply(switching(inner, cutoff(), r));
    }

    @Override
    protected Optional<Pair> mix(Pair first, Pair second, Mixing rule) {
        Pair plain = LennardJones.mixed(first, second, rule);
        Pair ends = LennardJones.mixed(
                Pair.of(0, first.get(2), first.get(3)), Pair.of(0, second.get(2), second.get(3)), rule);
        return Optional.of(Pair.of(cutoff(), plain.get(0), plain.get(1), ends.get(0), ends.get(1)));
    }

    @Override
    protected void check(Pair pair) {
        Require.notNegative(Math.min(pair.get(1), pair.get(3)), "Sigma");
    }

    @Override
    protected double reach(Pair pair) {
        return pair.get(0) == 0 ? 0 : pair.cutoff();
    }

    @Override
    protected List<Double> joints() {
        return List.of(inner);
    }

    @Override
    protected boolean takesCutoffs() {
        return false;
    }
}
