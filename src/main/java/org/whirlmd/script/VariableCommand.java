package org.whirlmd.script;

import java.util.List;
import java.util.stream.Stream;
import org.whirlmd.io.CFormat;
import org.whirlmd.model.WhirlException;
import org.whirlmd.script.Variable.Computed;
import org.whirlmd.script.Variable.Style;
import org.whirlmd.script.Variable.Texts;
import org.whirlmd.script.formula.Formula;

/** {@code variable}. */
final class VariableCommand {
    private VariableCommand() {}

    static void register(Commands commands) {
        commands.add("variable", VariableCommand::execute)
                .styles(1, Stream.of(Style.values()).map(Arguments::spelling).toArray(String[]::new))
                .style("delete", "")
                .keywords("`pad`");
    }

    private static void execute(ScriptState state, Arguments arguments) {
        String name = arguments.word("name");
        if (arguments.take("delete")) {
            state.variables.delete(name);
            return;
        }
        Style style = arguments.choice("style", Style.class);
        if (style.yields() && state.variables.has(name)) {
            // In a loop, this must not read the variable's file again.
            arguments.rest("value");
        } else {
            state.variables.define(name, definition(state, name, style, arguments));
        }
    }

    private static Variable definition(ScriptState state, String name, Style style, Arguments arguments) {
        return switch (style) {
            case INDEX, UNIVERSE -> new Texts(style, arguments.rest("value"), 0);
            case WORLD -> new Texts(style, List.of(arguments.word("value")), 0);
            case STRING -> new Texts(style, List.of(state.variables.substitute(arguments.word("text"))), 0);
            case FILE -> new Texts(style, ValueFiles.texts(state.path(arguments.word("file name"))), 0);
            case ATOMFILE -> new Variable.AtomSets(ValueFiles.atomSets(state.path(arguments.word("file name"))), 0);
            case LOOP, ULOOP -> counter(style, arguments);
            case GETENV -> new Variable.Environment(arguments.word("environment variable"));
            case FORMAT -> {
                Variable.Formatted formatted =
                        new Variable.Formatted(arguments.word("variable"), arguments.word("format"));
                new CFormat(formatted.format()).requireReal();
                yield formatted;
            }
            case INTERNAL -> new Computed(style, new Formula.Constant(arguments.real("value")));
            case TIMER -> new Computed(style, new Formula.Constant(state.session.seconds()));
            case EQUAL, VECTOR, ATOM -> new Computed(style, formula(state, name, arguments.word("formula")));
        };
    }

    private static Variable counter(Style style, Arguments arguments) {
        int first = 1, last = arguments.integer("loop limit", 0, Integer.MAX_VALUE);
        if (style == Style.LOOP && arguments.hasNext() && !arguments.peek().equals("pad")) {
            first = last;
            last = arguments.integer("loop limit", 0, Integer.MAX_VALUE);
        }
        if (last < first) {
            throw new WhirlException("A loop from " + first + " to " + last + " has no values");
        }
        return new Variable.Counter(
                style,
                first,
                last,
                arguments.take("pad") ? Integer.toString(last).length() : 1);
    }

    /** LAMMPS reads a formula only to evaluate it, so scripts that work hold faulty ones that they never use. */
    private static Formula formula(ScriptState state, String name, String text) {
        try {
            return Formula.parse(text);
        } catch (WhirlException e) {
            String problem = "The variable '" + name + "' cannot be evaluated: " + e.getMessage();
            state.log.line("WARNING: " + problem);
            return new Formula.Faulty(problem);
        }
    }
}
