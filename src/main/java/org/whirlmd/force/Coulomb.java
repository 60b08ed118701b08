package org.whirlmd.force;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.PairParameters.Coefficients;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * The energy of two charges below a cutoff, C qi qj f(r) / epsilon, where C is {@link Units#coulomb()} and epsilon the
 * system's dielectric constant. It acts on every pair of types, and needs no coefficients. {@link ChargedPotential}
 * joins it to a van der Waals potential.
 */
public final class Coulomb extends PairPotential implements Parametric {
    private final CoulombLaw law;
    private final double parameter;
    private final double cutoff;
    private Optional<FourSiteWater> water;
    private final Map<List<Integer>, Double> cutoffs = new HashMap<>();

    private Coulomb(CoulombLaw law, double parameter, double cutoff) {
        this(law, parameter, cutoff, Optional.empty());
    }

    private Coulomb(CoulombLaw law, double parameter, double cutoff, Optional<FourSiteWater> water) {
        this.water = water;
        this.law = law;
        this.parameter = parameter;
        this.cutoff = Require.notNegative(cutoff, "The Coulomb cutoff");
    }

    /** f = 1 / r; {@code coul/cut} in scripts. */
    public static Coulomb cut(double cutoff) {
        return new Coulomb(CoulombLaw.CUT, 0, cutoff);
    }

    /** f = exp(-kappa r) / r; {@code coul/debye} in scripts. */
    public static Coulomb debye(double kappa, double cutoff) {
        return new Coulomb(CoulombLaw.DEBYE, Require.notNegative(kappa, "Kappa"), cutoff);
    }

    /** f = erfc(alpha r) / r, where a long-range solver picks alpha and adds the rest; {@code coul/long} in scripts. */
    public static Coulomb longRange(double cutoff) {
        return new Coulomb(CoulombLaw.LONG, 0, Require.positive(cutoff, "The Coulomb cutoff"));
    }

    /**
     * f = erfc(alpha r) / r, less its tangent at the cutoff; {@code coul/dsf} in scripts. Each charge also has a constant
     * energy with itself. Fennell and Gezelter, J. Chem. Phys. 124, 234104 (2006).
     */
    public static Coulomb dampedShiftedForce(double alpha, double cutoff) {
        return damped(CoulombLaw.DSF, alpha, cutoff);
    }

    /**
     * f = erfc(alpha r) / r, less its value at the cutoff; {@code coul/wolf} in scripts. Its forces are those of {@link
     * #dampedShiftedForce}, and so not quite the gradient of its energy. Wolf et al., J. Chem. Phys. 110, 8254 (1999).
     */
    public static Coulomb wolf(double alpha, double cutoff) {
        return damped(CoulombLaw.WOLF, alpha, cutoff);
    }

    /**
     * f = 1 / r, whose energy and force are each multiplied by the switch of {@link CharmmLennardJones}. Beyond the inner
     * distance, the force is so not the gradient of the energy.
     */
    public static Coulomb switched(double inner, double cutoff) {
        CharmmLennardJones.requireSwitch(inner, cutoff);
        return new Coulomb(CoulombLaw.CHARMM, inner, cutoff);
    }

    private static Coulomb damped(CoulombLaw law, double alpha, double cutoff) {
        return new Coulomb(law, Require.notNegative(alpha, "Alpha"), Require.positive(cutoff, "The Coulomb cutoff"));
    }

    /** The plain or the long-range form with the oxygens' charges on M sites; {@code tip4p/cut} or {@code tip4p/long}. */
    public Coulomb onSitesOf(FourSiteWater model) {
        if (law != CoulombLaw.CUT && law != CoulombLaw.LONG) {
            throw new WhirlException("Four-site water needs coul/cut or coul/long, not " + style());
        }
        return new Coulomb(law, parameter, cutoff, Optional.of(model));
    }

    /** A script may name the water's types by their labels before there is a system that has them. */
    void resolveWaterLabels(AtomSystem system) {
        water = water.map(model -> model.numbered(system));
    }

    Optional<FourSiteWater> water() {
        return water;
    }

    @Override
    public String style() {
        return (water.isPresent() ? "tip4p/" : "coul/") + law.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public List<String> arguments() {
        return argumentsAround(List.of());
    }

    /** The cutoff of pairs that are given none of their own. */
    public double cutoff() {
        return cutoff;
    }

    /** Gives two types a cutoff of their own, which only the plain and the Debye form take. */
    public Coulomb setCutoff(int typeI, int typeJ, double value) {
        return set(typeI, typeJ, List.of(value));
    }

    @Override
    public Coulomb set(int typeI, int typeJ, List<Double> values) {
        if (values.size() > (takesCutoffs() ? 1 : 0)) {
            throw new WhirlException(
                    style() + (takesCutoffs() ? " takes only an optional cutoff" : " takes no coefficients")
                            + ", but atom types " + typeI + " " + typeJ + " have " + values.size());
        }
        cutoffs.put(
                noted(typeI, typeJ),
                values.isEmpty() ? cutoff : Require.notNegative(values.getFirst(), "The Coulomb cutoff"));
        return this;
    }

    @Override
    public boolean isSet(int typeI, int typeJ) {
        return cutoffs.containsKey(TypePairs.key(typeI, typeJ));
    }

    @Override
    public List<Coefficients> given() {
        return cutoffs.keySet().stream()
                .map(types -> coefficients(types.getFirst(), types.getLast(), true))
                .sorted(Comparator.comparingInt(Coefficients::typeJ).thenComparingInt(Coefficients::typeI))
                .toList();
    }

    @Override
    public Coefficients coefficients(int typeI, int typeJ, boolean withCutoff) {
        return new Coefficients(typeI, typeJ, withCutoff && takesCutoffs() ? List.of(cutoff(typeI, typeJ)) : List.of());
    }

    /** That is so if all pairs have the same cutoff. */
    @Override
    public boolean followsFromLikePairs() {
        return cutoffs.values().stream().allMatch(own -> own == cutoff);
    }

    @Override
    public void inherit(PairPotential earlier) {
        super.inherit(earlier);
        if (earlier instanceof Coulomb same) {
            same.cutoffs.keySet().forEach(types -> cutoffs.put(types, cutoff));
        }
    }

    @Override
    Terms terms(int types, Units units, TypePairs served) {
        return Terms.none(types);
    }

    CoulombLaw law() {
        return law;
    }

    boolean takesCutoffs() {
        return water.isEmpty() && (law == CoulombLaw.CUT || law == CoulombLaw.DEBYE);
    }

    /** The words of {@code pair_style}, with those of a van der Waals part where they belong. */
    List<String> argumentsAround(List<String> others) {
        List<String> words = new ArrayList<>(others);
        if (law != CoulombLaw.CUT && law != CoulombLaw.LONG) {
            words.add(law == CoulombLaw.CHARMM ? words.size() : 0, Double.toString(parameter));
        }
        water.ifPresent(model -> words.addAll(0, model.arguments()));
        words.add(Double.toString(cutoff));
        return words;
    }

    /** The energy of unit charges of two types. The alpha is that of the long-range solver. */
    CoulombLaw.Between between(int typeI, int typeJ, double strength, double alpha, double weight) {
        return new CoulombLaw.Between(
                law,
                strength,
                law == CoulombLaw.LONG ? alpha : parameter,
                weight == 0 && !law.isDamped() ? 0 : cutoff(typeI, typeJ),
                weight);
    }

    private double cutoff(int typeI, int typeJ) {
        Double own = cutoffs.get(TypePairs.key(typeI, typeJ));
        if (own != null || typeI == typeJ) {
            return Objects.requireNonNullElse(own, cutoff);
        }
        double first = cutoff(typeI, typeI), second = cutoff(typeJ, typeJ);
        return first == second ? first : mixing().length(first, second);
    }
}
