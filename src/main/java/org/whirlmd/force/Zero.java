package org.whirlmd.force;

import java.util.List;
import java.util.Optional;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/** {@code zero} in scripts: no forces, but cutoffs for analysis. Its only coefficient is an optional cutoff. */
public final class Zero extends AnalyticPotential {
    private final boolean ignoresCoefficients;

    /** If it ignores coefficients, it passes over lists of coefficients that are meant for another style. */
    public Zero(double cutoff, boolean ignoresCoefficients) {
        super("zero", cutoff);
        this.ignoresCoefficients = ignoresCoefficients;
    }

    public boolean ignoresCoefficients() {
        return ignoresCoefficients;
    }

    @Override
    public List<String> arguments() {
        return ignoresCoefficients ? List.of(Double.toString(cutoff()), "nocoeff") : super.arguments();
    }

    @Override
    public AnalyticPotential set(int typeI, int typeJ, List<Double> values) {
        if (values.size() > 1 && !ignoresCoefficients) {
            throw new WhirlException("The pair style zero takes only a cutoff; with nocoeff it ignores coefficients");
        }
        return super.set(typeI, typeJ, ignoresCoefficients ? List.of() : values);
    }

    @Override
    protected Formula formula(Pair pair, Units units) {
        return r -> r.multiply(0);
    }

    @Override
    protected Optional<Pair> mix(Pair first, Pair second, Mixing rule) {
        return Optional.of(Pair.of(rule.length(first.cutoff(), second.cutoff())));
    }

    /**
     * {@inheritDoc}
     *
     * @hidden
     */
    @Override
    public LennardJonesTable interactions(int types, Units units) {
        requireTypes(types);
        return new LennardJonesTable(
                types,
                TypePairs.list(
                        types,
                        (i, j) -> new LennardJonesTable.Pair(0, 0, pair(i, j).cutoff())),
                false);
    }
}
