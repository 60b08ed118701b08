package org.whirlmd.force.bonded;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.whirlmd.model.TermKind;

/**
 * A style whose types differ by a list of numbers. A subclass names them, and turns them into a {@link Law}.
 *
 * {@snippet :
 * simulation.setBondedPotential(new FeneBond().set(1, 30, 1.5, 1, 1));
 * }
 */
public abstract class ParametricPotential extends BondedPotential {
    private final String parameters;
    private final Map<Integer, List<Double>> coefficients = new HashMap<>();
    private final Map<Integer, Law> laws = new HashMap<>();

    /** @param parameters names between blanks; if they end in "...", {@link #law} must check how many values there are */
    protected ParametricPotential(TermKind kind, String style, String parameters) {
        super(kind, style);
        this.parameters = parameters;
    }

    protected abstract Law law(Coefficients given);

    /** The names of the coefficients, between blanks. */
    public final String parameters() {
        return parameters;
    }

    /** Sets a type's coefficients, in the order and the units of a script. */
    public final ParametricPotential set(int type, double... values) {
        Coefficients given = new Coefficients(this, values);
        if (!parameters.endsWith("...")) {
            given.requireCount(parameters.isEmpty() ? 0 : parameters.split(" ", -1).length);
        }
        laws.put(noted(type), law(given));
        coefficients.put(type, Arrays.stream(values).boxed().toList());
        return this;
    }

    public final Optional<List<Double>> coefficientsOf(int type) {
        return Optional.ofNullable(coefficients.get(type));
    }

    @Override
    public final Optional<Law> lawOf(int type) {
        return Optional.ofNullable(laws.get(type));
    }
}
