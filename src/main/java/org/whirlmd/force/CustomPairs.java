package org.whirlmd.force;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * A pair potential whose energy is a Java function of the distance. The force follows by automatic differentiation. Both are
 * tabulated, to 2e-6 of their size nearby in mixed precision and 2e-12 in double, and so run on every back end; the function itself
 * is called only while tables are made.
 *
 * {@snippet :
 * simulation.setPairPotential(new CustomPairs(2.5).set(1, 1, r -> r.pow(-12).subtract(r.pow(-6)).multiply(4)));
 * }
 *
 * <p>Every pair of types must be set, since nothing is mixed. There is no tail correction.
 */
public final class CustomPairs extends PairPotential {
    /** Each is a new source of tables, even if it has the same function as the last. */
    private static final class Entry {
        final Formula energy;
        final double cutoff;

        Entry(Formula energy, double cutoff) {
            this.energy = Objects.requireNonNull(energy, "energy");
            this.cutoff = Require.notNegative(cutoff, "The cutoff");
        }
    }

    private final double cutoff;
    private final Map<List<Integer>, Entry> entries = new HashMap<>();

    /** The cutoff, in length units, is for pairs that are given none of their own. */
    public CustomPairs(double cutoff) {
        this.cutoff = Require.notNegative(cutoff, "The cutoff");
    }

    @Override
    public String style() {
        return "custom";
    }

    /**
     * Sets the energy of two types, in energy units. If what the function computes changes, set it again. It may give NaN in a core that
     * begins at the distance zero; anywhere else below the cutoff that is an error.
     */
    public CustomPairs set(int typeI, int typeJ, Formula energy) {
        return set(typeI, typeJ, energy, cutoff);
    }

    /** The same, with a cutoff of its own. */
    public CustomPairs set(int typeI, int typeJ, Formula energy, double ownCutoff) {
        entries.put(noted(typeI, typeJ), new Entry(energy, ownCutoff));
        return this;
    }

    @Override
    public boolean isSet(int typeI, int typeJ) {
        return entries.containsKey(TypePairs.key(typeI, typeJ));
    }

    @Override
    Terms terms(int types, Units units, TypePairs served) {
        if (isTailCorrected()) {
            throw new WhirlException(
                    "A custom pair potential has no tail correction; for one, extend AnalyticPotential");
        }
        return Terms.ofPairs(types, served, (i, j) -> {
            Entry entry =
                    Optional.ofNullable(entries.get(TypePairs.key(i, j))).orElseThrow(() -> TypePairs.notSet(i, j));
            return entry.cutoff == 0
                    ? CurveSum.NONE
                    : new CheckedCurve(entry, entry.energy, entry.cutoff, isShifted(), i, j);
        });
    }
}
