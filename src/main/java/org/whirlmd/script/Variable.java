package org.whirlmd.script;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.whirlmd.script.formula.Formula;

/** The definition of a variable. It never changes: {@code next} replaces it. */
sealed interface Variable {
    /** A script spells them in lower case. */
    enum Style {
        INDEX,
        LOOP,
        WORLD,
        UNIVERSE,
        ULOOP,
        FILE,
        ATOMFILE,
        STRING,
        GETENV,
        FORMAT,
        INTERNAL,
        TIMER,
        EQUAL,
        VECTOR,
        ATOM;

        /** Whether a definition gives way to one that exists. Loops and the command line rely on this. */
        boolean yields() {
            return compareTo(ATOMFILE) <= 0;
        }
    }

    Style style();

    /** A variable that steps through several values. */
    sealed interface Sequence extends Variable {
        /** Null after the last value. */
        @Nullable
        Sequence next();
    }

    /** The text at the position is the value. */
    record Texts(Style style, List<String> texts, int position) implements Sequence {
        @Override
        public @Nullable Sequence next() {
            return position + 1 < texts.size() ? new Texts(style, texts, position + 1) : null;
        }
    }

    /** A whole number, padded with zeros to the width. */
    record Counter(Style style, int value, int last, int width) implements Sequence {
        @Override
        public @Nullable Sequence next() {
            return value < last ? new Counter(style, value + 1, last, width) : null;
        }
    }

    /** Sets of per-atom values from a file. */
    record AtomSets(List<ValueFiles.AtomSet> sets, int position) implements Sequence {
        @Override
        public Style style() {
            return Style.ATOMFILE;
        }

        @Override
        public @Nullable Sequence next() {
            return position + 1 < sets.size() ? new AtomSets(sets, position + 1) : null;
        }
    }

    /** An environment variable, read at each use. */
    record Environment(String name) implements Variable {
        @Override
        public Style style() {
            return Style.GETENV;
        }
    }

    /** Another variable's number in a C format. */
    record Formatted(String variable, String format) implements Variable {
        @Override
        public Style style() {
            return Style.FORMAT;
        }
    }

    /** A formula. That of an internal or a timer variable is a constant. */
    record Computed(Style style, Formula formula, int height) implements Variable {
        Computed(Style style, Formula formula) {
            this(style, formula, formula.height());
        }
    }

    /** Stands, during the check of a script, for a variable that only running it would tell. */
    record Unknown() implements Variable {
        @Override
        public Style style() {
            return Style.STRING;
        }
    }
}
