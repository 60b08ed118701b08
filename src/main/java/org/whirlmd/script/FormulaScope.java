package org.whirlmd.script;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.whirlmd.analysis.Layout;
import org.whirlmd.io.CFormat;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.RandomStream;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;
import org.whirlmd.script.Variables.Kind;
import org.whirlmd.script.formula.Formula;
import org.whirlmd.script.formula.Query;
import org.whirlmd.script.formula.Scope;
import org.whirlmd.script.formula.Term;

/** What the names in a script's formulas stand for, during one evaluation. */
final class FormulaScope implements Scope {
    /** The thermo keywords that are known for every step of a run as soon as it starts. */
    static final Set<String> TIME_KEYWORDS = Set.of("step", "time", "dt", "elapsed", "elaplong");

    /** Formulas that each name the next twice would take for ever. */
    private static final int MOST_USES = 100_000;

    /** The numbers of the variables met so far, without which the work could double with each level of them. */
    private static final class Memory {
        final Map<String, Double> numbers = new HashMap<>();
        /** Counts random numbers and calls of next(). A variable that used one must be evaluated again. */
        long draws;

        /** Counts the evaluations of variables, most of which cannot be remembered. */
        int uses;
    }

    private final Session session;
    private final ScriptState state;
    private final long step;
    private final Shape shape;
    private final Memory memory;

    FormulaScope(Session session, long step) {
        this(session, step, Shape.SCALAR, new Memory());
    }

    private FormulaScope(Session session, long step, Shape shape, Memory memory) {
        this.session = session;
        this.state = session.state;
        this.step = step;
        this.shape = shape;
        this.memory = memory;
    }

    @Override
    public Shape shape() {
        return shape;
    }

    @Override
    public FormulaScope withShape(Shape wanted) {
        return wanted == shape ? this : new FormulaScope(session, step, wanted, memory);
    }

    Term bind(Formula formula) {
        if (session.isRehearsal && !formula.allMatch(FormulaScope::needsNoSimulation)) {
            throw new Unknowable();
        }
        return formula.bind(this);
    }

    private static boolean needsNoSimulation(Formula part) {
        return part instanceof Formula.Name(String name, var _)
                ? name.startsWith("v_")
                : part.dependence() == Formula.Dependence.NONE;
    }

    /** The value of a variable that gives one number. */
    double number(String name) {
        Double known = memory.numbers.get(name);
        if (known != null) {
            return known;
        }
        Kind kind = session.variables.kind(name);
        if (kind != Kind.SCALAR) {
            throw new WhirlException("The variable '" + name + "' has a value for each "
                    + (kind == Kind.VECTOR ? "element" : "atom") + ", but one number is needed here");
        }
        long draws = memory.draws;
        double value = whole(name).at(0);
        if (memory.draws == draws) {
            memory.numbers.put(name, value);
        }
        return value;
    }

    /** All values of a variable. */
    Term whole(String name) {
        if (++memory.uses > MOST_USES) {
            throw new WhirlException("A formula may lead to at most " + MOST_USES + " evaluations of variables");
        }
        Variables variables = session.variables;
        return switch (variables.get(name)) {
            case Variable.Computed(Variable.Style style, Formula formula, int _) ->
                variables.within(name, () -> switch (style) {
                    case VECTOR -> Term.of(withShape(Shape.VECTOR).bind(formula).toArray());
                    case ATOM -> withShape(Shape.PER_ATOM).bind(formula);
                    default -> withShape(Shape.SCALAR).bind(formula);
                });
            case Variable.AtomSets file ->
                Term.of(file.sets().get(file.position()).of(state.system().atoms()));
            case Variable.Formatted(String other, String format) ->
                parse(name, CFormat.format(format, variables.within(name, () -> number(other))));
            default -> parse(name, new Substitution(session).text(name));
        };
    }

    private static Term parse(String variable, String text) {
        if (Unknowable.isIn(text)) {
            throw new Unknowable();
        }
        try {
            return Term.of(Numbers.real(text.strip()));
        } catch (WhirlException e) {
            throw new WhirlException("The variable '" + variable + "' holds '" + text + "', which is not a number", e);
        }
    }

    @Override
    public Term lookUp(String name, List<Long> indices) {
        if (name.startsWith("v_")) {
            return variable(name.substring(2), indices);
        }
        if (name.startsWith("c_") || name.startsWith("f_")) {
            return reference(name, indices);
        }
        if (name.startsWith("C_") || name.startsWith("F_")) {
            return ofOneAtom(References.source(state, (name.startsWith("C") ? "c" : "f") + name.substring(1)), indices);
        }
        if (AtomTerms.isAttribute(name)) {
            return perAtom(name, AtomTerms.attribute(state.system(), name), indices);
        }
        requireIndices(name, indices, 0, 0);
        return Term.of(
                switch (name) {
                    case "step" -> (double) step;
                    case "time" -> state.simulation.timeAt(step);
                    case "elapsed" -> (double) (step - state.run().firstStep);
                    case "elaplong" -> (double) (step - state.run().startStep);
                    default -> ThermoKeywords.column(name).value().applyAsDouble(state);
                });
    }

    private Term variable(String name, List<Long> indices) {
        Kind kind = session.variables.kind(name);
        if (session.isRehearsal && (kind == Kind.PER_ATOM || session.variables.get(name) instanceof Variable.Unknown)) {
            throw new Unknowable();
        }
        if (kind == Kind.PER_ATOM) {
            return perAtom("v_" + name, whole(name), indices);
        }
        requireIndices("v_" + name, indices, 0, kind == Kind.VECTOR ? 1 : 0);
        if (indices.isEmpty()) {
            return kind == Kind.VECTOR && shape == Shape.VECTOR ? whole(name) : Term.of(number(name));
        }
        Term vector = whole(name);
        long index = indices.getFirst();
        if (index < 1 || index > vector.length()) {
            throw new WhirlException(
                    "v_" + name + " has " + vector.length() + " elements, so the index " + index + " is out of range");
        }
        return Term.of(vector.at((int) index - 1));
    }

    /** All the values, or with an index that of the atom with this id. */
    private Term perAtom(String name, Term values, List<Long> indices) {
        requireIndices(name, indices, 0, 1);
        if (!indices.isEmpty()) {
            return ofAtom(values, indices.getFirst());
        }
        requirePerAtom(name);
        return values;
    }

    /** Takes the form that the formula's shape calls for if the source has it, and a single number otherwise. */
    private Term reference(String name, List<Long> indices) {
        requireIndices(name, indices, 0, 2);
        Source source = References.source(state, name);
        Layout layout = source.layout();
        int first = indices.isEmpty() ? 0 : narrow(indices.getFirst());
        boolean bare = indices.isEmpty(), single = indices.size() == 1;
        if (shape == Shape.PER_ATOM && (bare ? layout.atomVector() : single && layout.atomColumns() > 0)) {
            return Term.of(source.perAtom(first));
        }
        if (shape == Shape.VECTOR && (bare ? layout.vector() : single && layout.arrayColumns() > 0)) {
            return Term.of(bare ? source.vector() : source.column(first));
        }
        if (!bare && layout.isPerAtom() && !layout.vector() && layout.arrayColumns() == 0) {
            // The spelling of C_ID[i] in older scripts.
            return ofOneAtom(source, indices);
        }
        return Term.of(
                bare
                        ? source.scalar()
                        : single ? source.element(first) : source.element(first, narrow(indices.getLast())));
    }

    private Term ofOneAtom(Source source, List<Long> indices) {
        requireIndices(source.name(), indices, 1, 2);
        double[] values = source.perAtom(indices.size() == 1 ? 0 : narrow(indices.getLast()));
        return ofAtom(Term.of(values), indices.getFirst());
    }

    /** The value for the atom with an id, from the process that has it. An id in a gap between those of atoms gives 0. */
    private Term ofAtom(Term values, long id) {
        Atoms atoms = state.system().atoms();
        Ranks ranks = atoms.ranks();
        int atom = atoms.indexOf(id);
        long holder = ranks.min(atom < 0 ? ranks.size() : ranks.rank());
        if (holder == ranks.size() && (id < 1 || id > atoms.highestId())) {
            throw new WhirlException("There is no atom with id " + id);
        }
        double[] value = {0};
        session.variables.inOrder(ranks, values, () -> value[0] = holder == ranks.rank() ? values.at(atom) : 0);
        // The other processes must not remember the value either.
        memory.draws += values.isSequential() ? 1 : 0;
        return Term.of(ranks.sum(value)[0]);
    }

    private static int narrow(long index) {
        return Require.between(index, 1, Integer.MAX_VALUE, "An index");
    }

    private static void requireIndices(String name, List<Long> indices, int fewest, int most) {
        if (indices.size() < fewest || indices.size() > most) {
            throw new WhirlException(name + " has too " + (indices.size() < fewest ? "few" : "many") + " indices");
        }
    }

    private void requirePerAtom(String name) {
        if (shape != Shape.PER_ATOM) {
            throw new WhirlException(name + " has a value for each atom, so it needs an atom-style variable");
        }
    }

    @Override
    public Term query(Query query, List<String> words) {
        return switch (query) {
            case GMASK, RMASK, GRMASK -> {
                requirePerAtom(query.spelling() + "()");
                yield AtomTerms.mask(state, query, words);
            }
            case NEXT -> next(words.getFirst());
            default ->
                Term.of(
                        query.measuresGroup()
                                ? AtomTerms.measure(state, query, words)
                                : Features.answer(session, query, words));
        };
    }

    private Term next(String name) {
        Variable.Style style = session.variables.get(name).style();
        if (style == Variable.Style.ATOMFILE) {
            requirePerAtom("next(" + name + ")");
        } else if (style != Variable.Style.FILE) {
            throw new WhirlException("next() needs a variable of style file or atomfile, unlike '" + name + "'");
        }
        Term values = whole(name);
        session.variables.advance(name);
        memory.numbers.clear();
        memory.draws++;
        return values;
    }

    @Override
    public Moment moment() {
        RunClock run = state.run;
        return run == null
                ? new Moment(step, 0, step * state.simulation.timestep())
                : new Moment(step, run.fraction(step), (step - run.startStep) * state.simulation.timestep());
    }

    @Override
    public RandomStream random(long seed) {
        memory.draws++;
        return session.variables.random(shape, seed);
    }
}
