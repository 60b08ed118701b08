package org.whirlmd.force;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.PairParameters.Coefficients;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * A pair potential with one formula, a few coefficients for each pair of types, and a cutoff. A subclass gives the
 * formula; forces, tables, shifts, tail corrections and every back end follow from it. {@link Morse} is an example.
 */
public abstract non-sealed class AnalyticPotential extends PairPotential implements Parametric {
    /** The coefficients of two types, in the order of their names, and their cutoff. */
    public record Pair(List<Double> values, double cutoff) {
        public static Pair of(double cutoff, double... values) {
            return new Pair(Arrays.stream(values).boxed().toList(), cutoff);
        }

        public double get(int index) {
            return values.get(index);
        }
    }

    private final String style;
    private final double cutoff;
    private final List<String> names;
    private final Map<List<Integer>, Pair> given = new HashMap<>();

    /**
     * Names the style and its coefficients.
     *
     * @param cutoff for pairs that are given none of their own
     * @param names of the coefficients
     */
    protected AnalyticPotential(String style, double cutoff, String... names) {
        this.style = style;
        this.cutoff = Require.notNegative(cutoff, "The cutoff");
        this.names = List.of(names);
    }

    /** The energy of a pair below its cutoff. It must depend on nothing that can change. */
    protected abstract Formula formula(Pair pair, Units units);

    /** The coefficients of unlike types from each type's own; nothing if the style does not mix. */
    protected Optional<Pair> mix(Pair first, Pair second, Mixing rule) {
        return Optional.empty();
    }

    /** Throws if coefficients are out of range. They are known to be finite. */
    protected void check(Pair pair) {}

    /** Where the pair's energy ends, if that is not its cutoff. */
    protected double reach(Pair pair) {
        return pair.cutoff();
    }

    /** The distances at which the formula changes its form. */
    protected List<Double> joints() {
        return List.of();
    }

    /** Whether tail corrections apply. The formula must then fall at least as r^-4. */
    protected boolean hasTail() {
        return false;
    }

    /** Whether a pair may have a cutoff of its own. */
    protected boolean takesCutoffs() {
        return true;
    }

    @Override
    public final String style() {
        return style;
    }

    @Override
    public List<String> arguments() {
        return List.of(Double.toString(cutoff));
    }

    /** The cutoff of pairs that are given none of their own. */
    public final double cutoff() {
        return cutoff;
    }

    /** Sets the coefficients of two types, optionally followed by their cutoff. */
    public final AnalyticPotential set(int typeI, int typeJ, double... values) {
        return set(typeI, typeJ, Arrays.stream(values).boxed().toList());
    }

    @Override
    public AnalyticPotential set(int typeI, int typeJ, List<Double> values) {
        int count = names.size();
        if (values.size() != count && (values.size() != count + 1 || !takesCutoffs())) {
            throw new WhirlException(
                    style + " takes " + String.join(", ", names) + (takesCutoffs() ? " and an optional cutoff" : "")
                            + ", but atom types " + typeI + " " + typeJ + " have " + values.size() + " coefficients");
        }
        for (int index = 0; index < count; index++) {
            if (!Double.isFinite(values.get(index))) {
                throw new WhirlException(
                        "The coefficient " + names.get(index) + " must be finite, not " + values.get(index));
            }
        }
        Pair pair = new Pair(
                List.copyOf(values.subList(0, count)),
                values.size() == count ? cutoff : Require.notNegative(values.getLast(), "The cutoff"));
        check(pair);
        given.put(noted(typeI, typeJ), pair);
        return this;
    }

    @Override
    public final boolean isSet(int typeI, int typeJ) {
        return given.containsKey(TypePairs.key(typeI, typeJ));
    }

    /** The coefficients stay too, with the new cutoff. */
    @Override
    public final void inherit(PairPotential earlier) {
        super.inherit(earlier);
        if (earlier instanceof AnalyticPotential same && same.style.equals(style)) {
            same.given.forEach((types, pair) -> given.put(types, new Pair(pair.values(), cutoff)));
        }
    }

    @Override
    public final List<Coefficients> given() {
        return given.keySet().stream()
                .map(types -> coefficients(types.getFirst(), types.getLast(), true))
                .sorted(Comparator.comparingInt(Coefficients::typeJ).thenComparingInt(Coefficients::typeI))
                .toList();
    }

    @Override
    public final Coefficients coefficients(int typeI, int typeJ, boolean withCutoff) {
        Pair pair = pair(typeI, typeJ);
        List<Double> values = new ArrayList<>(pair.values());
        if (withCutoff && takesCutoffs()) {
            values.add(pair.cutoff());
        }
        return new Coefficients(typeI, typeJ, List.copyOf(values));
    }

    @Override
    public final boolean followsFromLikePairs() {
        return given.entrySet().stream()
                .allMatch(entry -> entry.getValue().cutoff() == cutoff
                        && (names.isEmpty()
                                || isLikeOrMixed(
                                        entry.getKey().getFirst(),
                                        entry.getKey().getLast())));
    }

    private boolean isLikeOrMixed(int typeI, int typeJ) {
        Pair first = given.get(TypePairs.key(typeI, typeI)), second = given.get(TypePairs.key(typeJ, typeJ));
        return typeI == typeJ
                || (first != null
                        && second != null
                        && mix(first, second, mixing()).equals(Optional.of(pair(typeI, typeJ))));
    }

    @Override
    final Terms terms(int types, Units units, TypePairs served) {
        requireTypes(types);
        return Terms.ofPairs(types, served, (typeI, typeJ) -> {
            Pair pair = pair(typeI, typeJ);
            return reach(pair) > 0
                    ? new FormulaCurve(
                            List.of(this, pair, units), formula(pair, units), reach(pair), isShifted(), joints())
                    : CurveSum.NONE;
        });
    }

    @Override
    final TailCorrection tail(AtomSystem system, TypePairs served) {
        TailCorrection sum = TailCorrection.NONE;
        if (!isTailCorrected() || !hasTail()) {
            return sum;
        }
        if (isShifted() || system.box().dimension() == 2) {
            throw new WhirlException("Tail corrections need an unshifted potential and three dimensions");
        }
        int[] counts = system.countByType();
        for (int i = 1; i <= counts.length; i++) {
            for (int j = i; j <= counts.length; j++) {
                double pairs = (i == j ? 0.5 : 1) * counts[i - 1] * counts[j - 1];
                if (pairs > 0 && served.has(i, j) && reach(pair(i, j)) > 0) {
                    sum = sum.plus(TailCorrection.of(formula(pair(i, j), system.units()), reach(pair(i, j)), pairs));
                }
            }
        }
        return sum;
    }

    /** How many coefficients a pair has, besides its cutoff. */
    final int coefficientCount() {
        return names.size();
    }

    final void requireTypes(int types) {
        given.keySet().forEach(key -> Require.between(key.getLast(), 1, types, "An atom type with pair coefficients"));
    }

    final Pair pair(int typeI, int typeJ) {
        Pair explicit = given.get(TypePairs.key(typeI, typeJ));
        if (explicit != null) {
            return explicit;
        }
        if (typeI == typeJ) {
            throw TypePairs.notSet(typeI, typeJ);
        }
        Pair mixed = mix(pair(typeI, typeI), pair(typeJ, typeJ), mixing())
                .orElseThrow(() -> new WhirlException(
                        TypePairs.notSet(typeI, typeJ).getMessage() + ", and " + style + " does not mix"));
        if (!mixed.values().stream().allMatch(Double::isFinite)) {
            throw new WhirlException(
                    "Atom types " + typeI + " and " + typeJ + " cannot be mixed: their energies differ in sign");
        }
        return mixed;
    }
}
