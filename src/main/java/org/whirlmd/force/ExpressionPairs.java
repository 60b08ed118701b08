package org.whirlmd.force;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;

/**
 * A pair potential whose energy is an {@link Expression} in the distance {@code r}: {@code lepton} in scripts. It runs as {@link
 * CustomPairs} does, and restart files hold it.
 */
public final class ExpressionPairs extends PairPotential {
    /** What two types were given. */
    public record Entry(int typeI, int typeJ, Expression energy, double cutoff) {}

    private final double cutoff;
    private final Map<List<Integer>, Entry> entries = new HashMap<>();
    private ToDoubleFunction<String> variables = Expression.NO_VARIABLES;

    /** The cutoff, in length units, is for pairs that are given none of their own. */
    public ExpressionPairs(double cutoff) {
        this.cutoff = Require.notNegative(cutoff, "The cutoff");
    }

    @Override
    public String style() {
        return "lepton";
    }

    @Override
    public List<String> arguments() {
        return List.of(Double.toString(cutoff));
    }

    /** The cutoff of pairs that are given none of their own. */
    public double cutoff() {
        return cutoff;
    }

    /** Sets the energy of two types, in energy units. */
    public ExpressionPairs set(int typeI, int typeJ, String energy) {
        return set(typeI, typeJ, energy, cutoff);
    }

    /** The same, with a cutoff of its own. */
    public ExpressionPairs set(int typeI, int typeJ, String energy, double ownCutoff) {
        entries.put(
                noted(typeI, typeJ),
                new Entry(typeI, typeJ, Expression.ofPair(energy), Require.notNegative(ownCutoff, "The cutoff")));
        return this;
    }

    /** Gives the values of {@code v_} names. They are asked for as each run starts. */
    public ExpressionPairs setVariables(ToDoubleFunction<String> values) {
        variables = values;
        return this;
    }

    public List<Entry> given() {
        return List.copyOf(entries.values());
    }

    /** The expressions stay too, with their cutoffs. */
    @Override
    public void inherit(PairPotential earlier) {
        super.inherit(earlier);
        if (earlier instanceof ExpressionPairs same) {
            entries.putAll(same.entries);
        }
    }

    @Override
    public boolean isSet(int typeI, int typeJ) {
        return entries.containsKey(TypePairs.key(typeI, typeJ));
    }

    @Override
    Terms terms(int types, Units units, TypePairs served) {
        Map<List<?>, Curve> made = new HashMap<>();
        return Terms.ofPairs(types, served, (i, j) -> {
            Entry entry =
                    Optional.ofNullable(entries.get(TypePairs.key(i, j))).orElseThrow(() -> TypePairs.notSet(i, j));
            Map<String, Double> values = entry.energy().values(variables);
            return entry.cutoff() == 0
                    ? CurveSum.NONE
                    : made.computeIfAbsent(
                            List.of(entry.energy().text(), values, units, entry.cutoff()),
                            source -> new CheckedCurve(
                                    source, entry.energy().formula(values, units), entry.cutoff(), isShifted(), i, j));
        });
    }
}
