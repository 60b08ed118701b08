package org.whirlmd.script.formula;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import org.whirlmd.model.WhirlException;

/** A parsed formula. */
public sealed interface Formula {
    /** How deep parentheses, calls and signs may nest, and how long a chain of variables may be. */
    int MAX_DEPTH = 200;

    /** The most {@linkplain #height levels} of a formula and the variables that it leads through, so that Java's stack holds them. */
    int MAX_HEIGHT = 600;

    static Formula parse(String text) {
        Formula formula = new FormulaParser(text).parse();
        requireHeight(formula.height());
        return formula;
    }

    static void requireHeight(int height) {
        if (height > MAX_HEIGHT) {
            throw new WhirlException(
                    "Operations may nest at most " + MAX_HEIGHT + " levels deep, counted through all variables");
        }
    }

    /** The levels of operations, with the numbers and names as the lowest. */
    default int height() {
        int below = 0;
        for (Formula part : parts()) {
            below = Math.max(below, part.height());
        }
        return below + 1;
    }

    /** Looks up the names, and works out every part that is the same for all atoms or elements. */
    Term bind(Scope scope);

    /** The value of a formula that gives one number. */
    default double evaluate(Scope scope) {
        return bind(scope.withShape(Scope.Shape.SCALAR)).at(0);
    }

    /** What a part needs for its value, beside its own parts. */
    enum Dependence {
        NONE,
        STEP,
        /** The atoms, the files, random numbers, or whatever else may change. */
        STATE
    }

    default Dependence dependence() {
        return switch (this) {
            case Name _ -> Dependence.STATE;
            case Call call -> call.function().dependence();
            case NextStep _ -> Dependence.STEP;
            case Ask(Query query, var _) when query != Query.IS_AVAILABLE && query != Query.IS_OS -> Dependence.STATE;
            default -> Dependence.NONE;
        };
    }

    /** Whether this and all its parts, at any depth, pass a test. */
    default boolean allMatch(Predicate<Formula> test) {
        if (!test.test(this)) {
            return false;
        }
        for (Formula part : parts()) {
            if (!part.allMatch(test)) {
                return false;
            }
        }
        return true;
    }

    private List<Formula> parts() {
        return switch (this) {
            case Constant _, Faulty _, Ask _ -> List.of();
            case Elements list -> list.elements();
            case Name name -> name.indices();
            case Chain chain -> chain.operands();
            case Call call -> call.arguments();
            case Choice choice -> List.of(choice.condition(), choice.ifTrue(), choice.ifFalse());
            case NextStep next -> next.arguments();
            case Reduce reduce -> List.of(reduce.vector());
        };
    }

    /** A text that could not be parsed. */
    record Faulty(String problem) implements Formula {
        @Override
        public Term bind(Scope scope) {
            throw new WhirlException(problem);
        }
    }

    /** A number. */
    record Constant(double value) implements Formula {
        @Override
        public Term bind(Scope scope) {
            return Term.of(value);
        }
    }

    /** A vector that is spelled out: {@code [1,3,7]}. */
    record Elements(List<Formula> elements) implements Formula {
        @Override
        public Term bind(Scope scope) {
            requireVector(scope);
            return Term.of(evaluateAll(elements, scope));
        }
    }

    /** A keyword or a reference, with the indices in its brackets. */
    record Name(String name, List<Formula> indices) implements Formula {
        @Override
        public Term bind(Scope scope) {
            return scope.lookUp(
                    name,
                    indices.isEmpty()
                            ? List.of()
                            : indices.stream()
                                    .map(index -> (long) index.evaluate(scope))
                                    .toList());
        }
    }

    /** Operators applied from left to right. A list, so that a long sum does not make a deep tree. */
    record Chain(List<Formula> operands, List<Operator> operators) implements Formula {
        @Override
        public Term bind(Scope scope) {
            Term[] terms = bindAll(operands, scope);
            Operator[] steps = operators.toArray(Operator[]::new);
            return Term.combining(
                    index -> {
                        double value = terms[0].at(index);
                        for (int step = 0; step < steps.length; step++) {
                            // As in LAMMPS, "x>0 && 1/x<2" is defined for all atoms.
                            value = steps[step].isSettledBy(value)
                                    ? Operator.truth(value != 0)
                                    : steps[step].apply(value, terms[step + 1].at(index));
                        }
                        return value;
                    },
                    terms);
        }
    }

    /** A function, or a unary operator. */
    record Call(MathFunction function, List<Formula> arguments) implements Formula {
        @Override
        public Term bind(Scope scope) {
            Term[] terms = bindAll(arguments, scope);
            Scope.Moment now = scope.moment();
            IntToDoubleFunction values = index -> function.apply(
                    terms[0].at(index),
                    terms.length > 1 ? terms[1].at(index) : 0,
                    terms.length > 2 ? terms[2].at(index) : 0,
                    now,
                    scope);
            return function.isRandom() && scope.shape() != Scope.Shape.SCALAR
                    ? new Term.Series(Term.combining(_ -> 0, terms).length(), true, values)
                    : Term.combining(values, terms);
        }
    }

    /** {@code ternary}. The side that is not chosen is not evaluated, so it may be undefined. */
    record Choice(Formula condition, Formula ifTrue, Formula ifFalse) implements Formula {
        @Override
        public Term bind(Scope scope) {
            Term test = condition.bind(scope);
            if (scope.shape() == Scope.Shape.SCALAR) {
                return (test.at(0) != 0 ? ifTrue : ifFalse).bind(scope);
            }
            Term yes = ifTrue.bind(scope), no = ifFalse.bind(scope);
            return Term.combining(index -> (test.at(index) != 0 ? yes : no).at(index), test, yes, no);
        }
    }

    /** The next step of a sequence. */
    record NextStep(StepSequence sequence, List<Formula> arguments) implements Formula {
        @Override
        public Term bind(Scope scope) {
            double[] values = evaluateAll(arguments, scope);
            double next = sequence.after((double) scope.moment().step(), values);
            if (Double.isNaN(next)) {
                throw MathFunction.undefined(sequence, values);
            }
            return Term.of(next);
        }
    }

    /** A function of a whole vector. */
    record Reduce(Reduction reduction, Formula vector) implements Formula {
        @Override
        public Term bind(Scope scope) {
            if (reduction.givesVector()) {
                requireVector(scope);
            }
            return reduction.apply(
                    vector.bind(scope.withShape(Scope.Shape.VECTOR)).toArray());
        }
    }

    /** A function of words, such as {@code xcm(all,x)}. */
    record Ask(Query query, List<String> words) implements Formula {
        @Override
        public Term bind(Scope scope) {
            return scope.query(query, words);
        }
    }

    private static Term[] bindAll(List<Formula> formulas, Scope scope) {
        Term[] terms = new Term[formulas.size()];
        Arrays.setAll(terms, index -> formulas.get(index).bind(scope));
        return terms;
    }

    private static double[] evaluateAll(List<Formula> formulas, Scope scope) {
        double[] values = new double[formulas.size()];
        Arrays.setAll(values, index -> formulas.get(index).evaluate(scope));
        return values;
    }

    private static void requireVector(Scope scope) {
        if (scope.shape() != Scope.Shape.VECTOR) {
            throw new WhirlException("Only a vector-style variable can hold a list, sort() or rsort()");
        }
    }
}
