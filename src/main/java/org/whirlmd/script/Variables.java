package org.whirlmd.script;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.whirlmd.io.CFormat;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.Group;
import org.whirlmd.model.RandomStream;
import org.whirlmd.model.Ranmar;
import org.whirlmd.model.WhirlException;
import org.whirlmd.script.formula.Formula;
import org.whirlmd.script.formula.Scope;

/** A script's variables, and the meaning of names in its formulas. */
final class Variables implements Scope {
    private sealed interface Variable {}

    private record Index(String text) implements Variable {}

    private record Text(String text) implements Variable {}

    private record Equal(Formula formula) implements Variable {}

    private final ScriptState state;
    private final Map<String, Variable> byName = new HashMap<>();
    private final Set<String> evaluating = new HashSet<>();
    private @Nullable RandomStream random;

    Variables(ScriptState state) {
        this.state = state;
    }

    /** Does nothing if the name is taken: this is how the command line overrides a script. */
    void defineIndex(String name, String text) {
        if (!byName.containsKey(name)) {
            define(name, new Index(text));
        }
    }

    void defineString(String name, String text) {
        define(name, new Text(text));
    }

    void defineEqual(String name, Formula formula) {
        define(name, new Equal(formula));
    }

    private void define(String name, Variable variable) {
        if (!name.matches("\\w+")) {
            throw new WhirlException(
                    "A variable's name may hold only letters, digits and underscores, unlike '" + name + "'");
        }
        if (byName.getOrDefault(name, variable).getClass() != variable.getClass()) {
            throw new WhirlException("The variable '" + name + "' exists already with another style");
        }
        byName.put(name, variable);
    }

    void delete(String name) {
        byName.remove(name);
    }

    /** Replaces the {@code $} references in a line. */
    String substitute(String line) {
        return Syntax.substitute(line, this::text, this::immediate);
    }

    private String text(String name) {
        return switch (ScriptState.find(byName, "variable", name)) {
            case Index(String text) -> text;
            case Text(String text) -> text;
            case Equal _ -> CFormat.format("%.15g", variable(name));
        };
    }

    private String immediate(String source) {
        int colon = source.lastIndexOf(":%");
        CFormat format = new CFormat(colon < 0 ? "%.20g" : source.substring(colon + 1)).requireReal();
        return format.format(
                Formula.parse(colon < 0 ? source : source.substring(0, colon)).evaluate(this));
    }

    /** Reads a number, or the value of a {@code v_name}. */
    double value(String word) {
        return word.startsWith("v_") ? variable(word.substring(2)) : Numbers.real(word);
    }

    /** What a variable gives. */
    enum Kind {
        SCALAR,
        VECTOR,
        PER_ATOM
    }

    /** Fails if there is no such variable. */
    Kind kind(String name) {
        ScriptState.find(byName, "variable", name);
        return Kind.SCALAR;
    }

    /** The values of a vector-style variable. */
    double[] vector(String name) {
        throw new WhirlException("The variable '" + name + "' does not have style vector");
    }

    /** The values of an atom-style variable, in the order of the atoms. Atoms outside the group get 0. */
    double[] perAtom(String name, Group group) {
        throw new WhirlException("The variable '" + name + "' does not have style atom");
    }

    double[] perAtom(String name) {
        return perAtom(name, Group.ALL);
    }

    @Override
    public double variable(String name) {
        if (!(ScriptState.find(byName, "variable", name) instanceof Equal(Formula formula))) {
            return Numbers.real(text(name));
        }
        if (evaluating.size() >= Formula.MAX_DEPTH) {
            throw new WhirlException("Variables may refer to each other at most " + Formula.MAX_DEPTH + " levels deep");
        }
        if (!evaluating.add(name)) {
            throw new WhirlException("The variable '" + name + "' depends on itself");
        }
        try {
            return formula.evaluate(this);
        } finally {
            evaluating.remove(name);
        }
    }

    @Override
    public double keyword(String name) {
        return ThermoKeywords.column(name).value().applyAsDouble(state);
    }

    @Override
    public double runFraction() {
        return state.run().fraction(state.simulation.step());
    }

    @Override
    public RandomStream random(long seed) {
        if (random == null) {
            random = new Ranmar(seed);
        }
        return random;
    }
}
