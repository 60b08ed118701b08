package org.whirlmd.force;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.whirlmd.model.PairTable;
import org.whirlmd.model.Require;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * Pair energies and forces from tables, {@code table} in scripts. Cubic splines through a table's points give the values
 * at a chosen number of points, between which the energy and F / r are interpolated in r^2. Two atoms closer than a
 * table's first distance stop the run.
 */
public final class Tabulated extends PairPotential {
    public enum Interpolation {
        /** The value at the middle of the interval. */
        LOOKUP,
        LINEAR,
        SPLINE,
        /** Linear, between the points of {@link org.whirlmd.model.Spacing#BITMAP}. */
        BITMAP
    }

    private final Interpolation interpolation;
    private final int size;
    private final Map<List<Integer>, Curve> curves = new HashMap<>();
    private final Map<List<?>, Curve> made = new HashMap<>();

    /** The size is the number of points; for a bitmap, its logarithm to base 2. */
    public Tabulated(Interpolation interpolation, int size) {
        this.interpolation = interpolation;
        int most = interpolation == Interpolation.BITMAP
                ? Integer.numberOfTrailingZeros(PairTable.MOST_POINTS)
                : PairTable.MOST_POINTS;
        this.size = Require.between(size, 2, most, "The size of a pair table");
    }

    @Override
    public String style() {
        return "table";
    }

    @Override
    public List<String> arguments() {
        return List.of(interpolation.name().toLowerCase(Locale.ROOT), Integer.toString(size));
    }

    /** Gives two types a table, whose last distance is their cutoff. */
    public Tabulated set(int typeI, int typeJ, PairTable table) {
        return set(typeI, typeJ, table, table.outer());
    }

    public Tabulated set(int typeI, int typeJ, PairTable table, double cutoff) {
        if (!(cutoff > table.inner() && cutoff <= table.outer())) {
            throw new WhirlException("The cutoff " + cutoff + " is outside the table " + table.name()
                    + ", which goes from " + table.inner() + " to " + table.outer());
        }
        int points = interpolation == Interpolation.BITMAP ? 1 << size : size;
        curves.put(
                noted(typeI, typeJ),
                made.computeIfAbsent(
                        List.of(table, cutoff), _ -> new TableCurve(table, interpolation, points, cutoff)));
        return this;
    }

    @Override
    public boolean isSet(int typeI, int typeJ) {
        return curves.containsKey(TypePairs.key(typeI, typeJ));
    }

    @Override
    Terms terms(int types, Units units, TypePairs served) {
        return Terms.ofPairs(
                types,
                served,
                (i, j) ->
                        Optional.ofNullable(curves.get(TypePairs.key(i, j))).orElseThrow(() -> TypePairs.notSet(i, j)));
    }
}
