package org.whirlmd.force.bonded;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.whirlmd.force.Expression;
import org.whirlmd.force.Formula;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * Bonds or angles whose energy is an {@link Expression}: {@code lepton} in scripts. Its argument, {@code r} or {@code theta}, is the
 * difference from the rest length, or in radians from the rest angle. They are tabulated as {@link CustomTerms} are.
 */
public final class ExpressionTerms extends BondedPotential {
    /** A bond's table ends at so many rest lengths; with no rest length, at so many length units. */
    private static final double REST_LENGTHS = 5, LENGTH_UNITS = 10;

    private static final int SAMPLES = 2048;
    /** The part of its range by which a table keeps away from a length at which the energy stops being finite. */
    private static final double CLEARANCE = 0.01;

    /**
     * What a type was given.
     *
     * @param rest a length, or an angle in degrees
     */
    public record Entry(double rest, Expression energy) {}

    private final boolean offset;
    private final Map<Integer, Entry> entries = new HashMap<>();
    private final Map<Integer, Map.Entry<List<?>, Law>> lastLaws = new HashMap<>();
    private ToDoubleFunction<String> variables = Expression.NO_VARIABLES;

    /**
     * With no type set yet.
     *
     * @param offset whether a constant makes the energy zero at rest
     */
    public ExpressionTerms(TermKind kind, boolean offset) {
        super(kind, "lepton");
        if (kind != TermKind.BOND && kind != TermKind.ANGLE) {
            throw new WhirlException("Only bonds and angles take expressions");
        }
        this.offset = offset;
    }

    @Override
    public List<String> arguments() {
        return List.of(offset ? "auto_offset" : "no_offset");
    }

    /**
     * Sets the energy of a type, in energy units.
     *
     * @param rest a length, or an angle in degrees
     */
    public ExpressionTerms set(int type, double rest, String energy) {
        Require.notNegative(rest, isBond() ? "The rest length" : "The rest angle");
        entries.put(noted(type), new Entry(rest, Expression.of(energy, isBond() ? "r" : "theta")));
        return this;
    }

    /** Gives the values of {@code v_} names. They are asked for as each run starts. */
    public ExpressionTerms setVariables(ToDoubleFunction<String> values) {
        variables = values;
        return this;
    }

    public Optional<Entry> given(int type) {
        return Optional.ofNullable(entries.get(type));
    }

    @Override
    public Optional<Law> lawOf(int type) {
        return given(type).map(entry -> {
            Map<String, Double> values = entry.energy().values(variables);
            List<?> source = List.of(entry, values);
            Map.Entry<List<?>, Law> last = lastLaws.get(type);
            Law law = last != null && last.getKey().equals(source) ? last.getValue() : tabulate(type, entry, values);
            lastLaws.put(type, Map.entry(source, law));
            return law;
        });
    }

    private Law tabulate(int type, Entry entry, Map<String, Double> values) {
        double rest = isBond() ? entry.rest() : Math.toRadians(entry.rest());
        Formula given = entry.energy().formula(values, Units.LJ);
        double atRest = offset ? given.derivatives(0, 1)[0] : 0;
        Formula energy = x -> given.energy(x.subtract(rest)).subtract(atRest);
        try {
            if (!Double.isFinite(atRest)) {
                throw new WhirlException("The energy is not finite at rest, so it needs no_offset");
            }
            Law law =
                    isBond() ? whereFinite(energy, rest > 0 ? REST_LENGTHS * rest : LENGTH_UNITS) : Law.ofAngle(energy);
            return Law.of(law.form, rest, law.values);
        } catch (WhirlException unfit) {
            throw new WhirlException("Type %s of the %s: %s".formatted(type, this, unfit.getMessage()), unfit);
        }
    }

    /** Tabulates the first stretch of lengths over which the energy is finite, as that of a FENE bond is up to its limit. */
    private static Law whereFinite(Formula energy, double longest) {
        DoublePredicate finite =
                length -> Arrays.stream(energy.derivatives(length, 1)).allMatch(Double::isFinite);
        double step = longest / SAMPLES;
        int first = IntStream.range(0, SAMPLES)
                .filter(at -> finite.test(at * step))
                .findFirst()
                .orElseThrow(() -> new WhirlException("The energy is NaN or infinite at every length"));
        int end = IntStream.rangeClosed(first, SAMPLES)
                .filter(at -> !finite.test(at * step))
                .findFirst()
                .orElse(-1);
        double from = first * step, to = end < 0 ? longest : (end - 1) * step, clearance = CLEARANCE * (to - from);
        return Law.ofLength(energy, first == 0 ? from : from + clearance, end < 0 ? to : to - clearance);
    }

    private boolean isBond() {
        return kind() == TermKind.BOND;
    }
}
