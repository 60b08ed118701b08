package org.whirlmd.script;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.RandomStream;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Ranmar;
import org.whirlmd.model.WhirlException;
import org.whirlmd.script.Variable.Computed;
import org.whirlmd.script.Variable.Style;
import org.whirlmd.script.formula.Formula;
import org.whirlmd.script.formula.Scope.Shape;
import org.whirlmd.script.formula.Term;

/** A script's variables and their values. Formulas are parsed once, when they are defined. */
final class Variables {
    /** What a variable gives. */
    enum Kind {
        SCALAR,
        VECTOR,
        PER_ATOM
    }

    private final Session session;
    private final Map<String, Variable> byName = new HashMap<>();
    private final Set<String> evaluating = new HashSet<>();
    private final Map<Boolean, Ranmar> streams = new HashMap<>();

    /** Summed over the formulas that are being evaluated. */
    private int height;

    Variables(Session session) {
        this.session = session;
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    Variable get(String name) {
        return ScriptState.find(byName, "variable", name);
    }

    int count() {
        return byName.size();
    }

    /** A copy of all definitions. */
    Map<String, Variable> all() {
        return Map.copyOf(byName);
    }

    void replaceAll(Map<String, Variable> definitions) {
        byName.clear();
        byName.putAll(definitions);
    }

    void define(String name, Variable variable) {
        if (!name.matches("\\w+")) {
            throw new WhirlException(
                    "A variable's name may hold only letters, digits and underscores, unlike '" + name + "'");
        }
        Variable before = byName.get(name);
        if (before != null && variable.style().yields()) {
            return;
        }
        if (before != null && before.style() != variable.style() && !(before instanceof Variable.Unknown)) {
            throw new WhirlException(
                    "The variable '" + name + "' exists already, with style " + Arguments.spelling(before.style()));
        }
        byName.put(name, variable);
    }

    /** Gives a new value to a variable that must have style internal. */
    void setInternal(String name, double value) {
        require(name, Style.INTERNAL);
        byName.put(name, new Computed(Style.INTERNAL, new Formula.Constant(value)));
    }

    void delete(String name) {
        byName.remove(name);
    }

    /** For the check of a script: whether and how the variable is defined is unknown from here on. */
    void forget(String name) {
        byName.put(name, new Variable.Unknown());
    }

    /** Moves on to the next value. If there is none, deletes the variable and returns false. */
    boolean advance(String name) {
        if (!(get(name) instanceof Variable.Sequence sequence)
                || Set.of(Style.STRING, Style.WORLD).contains(sequence.style())) {
            throw new WhirlException(
                    "The variable '" + name + "' has no next value: its style must be index, loop, file or the like");
        }
        return byName.compute(name, (_, _) -> sequence.next()) != null;
    }

    /** Replaces the {@code $} references in a line. */
    String substitute(String line) {
        return line.indexOf('$') < 0 ? line : new Substitution(session).apply(line);
    }

    /** Reads a number, or the value of a {@code v_name}. */
    double value(String word) {
        return word.startsWith("v_") ? valueAt(word.substring(2), session.simulation.step()) : Numbers.real(word);
    }

    /**
     * Whether a variable gives one number that depends only on constants, {@code step}, {@code time}, {@code dt},
     * {@code elapsed}, {@code elaplong} and functions of the step such as {@code ramp}. The answer holds until a
     * variable is defined again, and so for a whole run.
     */
    boolean dependsOnlyOnTime(String name) {
        return kind(name) == Kind.SCALAR && dependsOnlyOnTime(name, true, new HashSet<>());
    }

    /** The same, if it does not depend on time either. */
    boolean isConstant(String name) {
        return kind(name) == Kind.SCALAR && dependsOnlyOnTime(name, false, new HashSet<>());
    }

    private boolean dependsOnlyOnTime(String name, boolean mayChange, Set<String> seen) {
        // A variable that depends on itself, or a chain that is too long, fails when it is evaluated.
        return !seen.add(name)
                || switch (get(name)) {
                    case Computed(Style style, Formula formula, int _) ->
                        style != Style.ATOM
                                && !ControllerFix.steers(session.state, name)
                                && within(
                                        name, () -> formula.allMatch(part -> dependsOnlyOnTime(part, mayChange, seen)));
                    case Variable.Formatted formatted ->
                        within(name, () -> dependsOnlyOnTime(formatted.variable(), mayChange, seen));
                    // The function next() changes these.
                    case Variable other -> other.style() != Style.FILE && other.style() != Style.ATOMFILE;
                };
    }

    private boolean dependsOnlyOnTime(Formula part, boolean mayChange, Set<String> seen) {
        if (!(part instanceof Formula.Name(String name, var _))) {
            return part.dependence() == Formula.Dependence.NONE
                    || (mayChange && part.dependence() == Formula.Dependence.STEP);
        }
        return name.startsWith("v_")
                ? has(name.substring(2)) && dependsOnlyOnTime(name.substring(2), mayChange, seen)
                : (mayChange && FormulaScope.TIME_KEYWORDS.contains(name)) || name.equals("dt");
    }

    /**
     * The value that a variable has at a step of the run under way. For any step but the present one it must
     * {@linkplain #dependsOnlyOnTime(String) depend only on time}. Run hooks may ask before the first step.
     */
    double valueAt(String name, long step) {
        return finite(new FormulaScope(session, step).number(name), name);
    }

    /** Fails if there is no such variable. */
    Kind kind(String name) {
        return switch (get(name).style()) {
            case VECTOR -> Kind.VECTOR;
            case ATOM, ATOMFILE -> Kind.PER_ATOM;
            default -> Kind.SCALAR;
        };
    }

    /** The values of a vector-style variable. */
    double[] vector(String name) {
        require(name, Style.VECTOR);
        double[] values = now().whole(name).toArray();
        for (double value : values) {
            finite(value, name);
        }
        return values;
    }

    /** The values of an atom-style variable, in the order of the atoms. Atoms outside the group get 0. */
    double[] perAtom(String name, Group group) {
        if (kind(name) != Kind.PER_ATOM) {
            require(name, Style.ATOM);
        }
        Term term = now().whole(name);
        Atoms atoms = session.state.system().atoms();
        double[] values = new double[atoms.count()];
        IntStream indices = IntStream.range(0, values.length);
        inOrder(
                atoms.ranks(),
                term,
                () -> (term.isSequential() ? indices : indices.parallel())
                        .forEach(atom -> values[atom] = group.contains(atoms, atom) ? finite(term.at(atom), name) : 0));
        return values;
    }

    double[] perAtom(String name) {
        return perAtom(name, Group.ALL);
    }

    /**
     * Does each process's work on a term for atoms. If that draws random numbers they take turns, and hand the stream on, since
     * how many an atom draws may depend on the numbers themselves.
     */
    void inOrder(Ranks ranks, Term term, Runnable work) {
        if (!term.isSequential() || ranks.isAlone()) {
            ranks.check(work);
            return;
        }
        for (int turn = 0; turn < ranks.size(); turn++) {
            boolean own = turn == ranks.rank();
            ranks.check(own ? work : () -> {});
            Ranmar stream = streams.get(false);
            double[] handed = ranks.concatenate(own && stream != null ? stream.state() : new double[0]);
            if (handed.length > 0) {
                streams.put(false, Ranmar.resumed(handed));
            }
        }
    }

    FormulaScope now() {
        return new FormulaScope(session, session.simulation.step());
    }

    /** Works on a variable's definition, which may lead to other variables but not back to this one. */
    <T> T within(String name, Supplier<T> work) {
        if (evaluating.size() >= Formula.MAX_DEPTH) {
            throw new WhirlException("Variables may refer to each other at most " + Formula.MAX_DEPTH + " levels deep");
        }
        if (!evaluating.add(name)) {
            throw new WhirlException("The variable '" + name + "' depends on itself");
        }
        int own = byName.get(name) instanceof Computed computed ? computed.height() : 1;
        try {
            height += own;
            Formula.requireHeight(height);
            return work.get();
        } finally {
            height -= own;
            evaluating.remove(name);
        }
    }

    /** Scalar formulas share one stream, and all others another. The first seed given to each starts it. */
    RandomStream random(Shape shape, long seed) {
        return streams.computeIfAbsent(shape == Shape.SCALAR, _ -> new Ranmar(seed));
    }

    private void require(String name, Style style) {
        if (get(name).style() != style) {
            throw new WhirlException("The variable '" + name + "' does not have style " + Arguments.spelling(style));
        }
    }

    static double finite(double value, String name) {
        if (!Double.isFinite(value)) {
            throw new WhirlException("'" + name + "' has no finite value");
        }
        return value;
    }

    /** The present value of an equal-style formula, which must be finite. */
    double evaluate(String formula) {
        return finite(now().bind(Formula.parse(formula)).at(0), formula);
    }
}
