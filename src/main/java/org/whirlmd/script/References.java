package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.whirlmd.analysis.Layout;
import org.whirlmd.model.WhirlException;

/**
 * Words such as {@code c_ID}, {@code f_ID[2]}, {@code c_ID[3][1]}, {@code v_name} and {@code c_ID[2*4]}. The suppliers
 * made here check a word at once, and look its source up again at each use, since scripts may redefine it.
 */
final class References {
    private static final Pattern WORD = Pattern.compile("([cfv]_\\w+)(?:\\[([1-9]\\d{0,8})])?(?:\\[([1-9]\\d{0,8})])?");
    private static final Pattern WILDCARD = Pattern.compile("([cfv]_\\w+)\\[(\\d*\\*\\d*)](.*)");

    /** What a wildcard runs over. */
    enum Over {
        /** The elements of the global vector. */
        ELEMENTS(Layout::vectorLength),
        /** The columns of the global array. */
        COLUMNS(Layout::arrayColumns),
        /** The columns of the per-atom array. */
        ATOM_COLUMNS(Layout::atomColumns),
        /** The columns of the values for bonded terms. */
        TERM_COLUMNS(Layout::termColumns);

        // Getters hold no state.
        @SuppressWarnings("ImmutableEnumChecker")
        private final ToIntFunction<Layout> count;

        Over(ToIntFunction<Layout> count) {
            this.count = count;
        }
    }

    /** A name with its prefix, and two indices that are 0 if absent. */
    record Reference(String name, int first, int second) {
        static Reference parse(String word) {
            Matcher parts = WORD.matcher(word);
            if (!parts.matches()) {
                throw new WhirlException("'" + word + "' is not a reference such as c_ID, f_ID[1] or v_name");
            }
            return new Reference(parts.group(1), index(parts, 2), index(parts, 3));
        }

        private static int index(Matcher parts, int group) {
            return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
        }
    }

    /** A single global number. */
    record Scalar(Supplier<Double> value, Supplier<Boolean> isExtensive) {}

    private References() {}

    static boolean isReference(String word) {
        return word.startsWith("c_") || word.startsWith("f_") || word.startsWith("v_");
    }

    /** The compute, fix or variable that {@code c_ID}, {@code f_ID} or {@code v_name} names. */
    static Source source(ScriptState state, String name) {
        return Analysis.of(state).source(name);
    }

    /** Whether the compute or fix that {@code c_ID} or {@code f_ID} names is defined. */
    static boolean exists(ScriptState state, String name) {
        return Analysis.of(state).has(name);
    }

    /** Replaces each word that has a wildcard by one word for each index. Other words pass unchanged. */
    static List<String> expand(ScriptState state, List<String> words, Over over) {
        List<String> expanded = new ArrayList<>();
        for (String word : words) {
            Matcher parts = WILDCARD.matcher(word);
            if (!parts.matches()) {
                expanded.add(word);
                continue;
            }
            Source source = source(state, parts.group(1));
            Layout layout = source.layout();
            boolean variable = over == Over.ELEMENTS && layout.vector() && layout.vectorLength() == Layout.VARIABLE;
            int count = variable ? source.vector().length : over.count.applyAsInt(layout);
            source.require(count > 0, "values for the wildcard in " + word + " to run over");
            new Arguments(word, List.of(parts.group(2)), state.atomLabels())
                    .range("index", count).stream()
                            .forEach(index -> expanded.add(parts.group(1) + "[" + index + "]" + parts.group(3)));
        }
        return expanded;
    }

    /** A scalar, an element of a vector, or with two indices an element of an array. */
    static Scalar scalar(ScriptState state, String word) {
        Reference reference = Reference.parse(word);
        int first = reference.first(), second = reference.second();
        Source source = source(state, reference.name());
        Layout layout = source.layout();
        Supplier<Source> current = () -> source(state, reference.name());
        if (second > 0) {
            source.require(layout.arrayColumns() > 0, "global array");
            source.within(second, layout.arrayColumns(), "columns");
            return new Scalar(
                    () -> current.get().element(first, second),
                    () -> current.get().quantity().isArrayExtensive());
        }
        source.require(first == 0 ? layout.scalar() : layout.vector(), first == 0 ? "global scalar" : "global vector");
        if (first > 0 && layout.vectorLength() != Layout.VARIABLE) {
            source.within(first, layout.vectorLength(), "elements");
        }
        return new Scalar(
                () -> first == 0 ? current.get().scalar() : current.get().element(first),
                () -> current.get().quantity().isExtensive(first));
    }

    /** A global vector, or with an index a column of a global array. */
    static Supplier<double[]> vector(ScriptState state, String word) {
        Reference reference = withOneIndex(word);
        int column = reference.first();
        Source source = source(state, reference.name());
        if (column == 0) {
            source.require(source.layout().vector(), "global vector");
            return () -> source(state, reference.name()).vector();
        }
        source.require(source.layout().arrayColumns() > 0, "global array");
        source.within(column, source.layout().arrayColumns(), "columns");
        return () -> source(state, reference.name()).column(column);
    }

    /** A per-atom vector, or with an index a column of a per-atom array, in the order of {@code Atoms}. */
    static Supplier<double[]> perAtom(ScriptState state, String word) {
        Reference reference = withOneIndex(word);
        source(state, reference.name()).atomColumnIndex(reference.first());
        return () -> source(state, reference.name()).perAtom(reference.first());
    }

    /** Whether a word refers to values for bonded terms, whatever its indices. */
    static boolean isPerTerm(ScriptState state, String word) {
        return word.startsWith("c_")
                && source(state, word.split("\\[", 2)[0]).layout().termColumns() > 0;
    }

    /** A column of values for bonded terms. */
    static Supplier<double[]> perTerm(ScriptState state, String word) {
        Reference reference = withOneIndex(word);
        source(state, reference.name()).termColumnIndex(reference.first());
        return () -> source(state, reference.name()).perTerm(reference.first());
    }

    private static Reference withOneIndex(String word) {
        Reference reference = Reference.parse(word);
        if (reference.second() > 0) {
            throw new WhirlException(word + " has too many indices: a whole column is needed here");
        }
        return reference;
    }
}
