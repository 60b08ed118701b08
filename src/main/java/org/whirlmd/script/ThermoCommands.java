package org.whirlmd.script;

import java.util.List;
import org.whirlmd.Observer;
import org.whirlmd.io.CFormat;
import org.whirlmd.io.ColumnFormats;
import org.whirlmd.model.WhirlException;

/** {@code thermo}, {@code thermo_style} and {@code thermo_modify}. */
final class ThermoCommands {
    /** When rows are due, beside the first and last step of a run. */
    @FunctionalInterface
    interface Schedule {
        /** The step of the row after one at the given, current step. */
        long after(long step);
    }

    private ThermoCommands() {}

    static void register(Commands commands) {
        commands.add("thermo", (state, arguments) -> state.thermoSchedule = schedule(state, arguments));
        commands.add("thermo_style", ThermoCommands::style);
        commands.add("thermo_modify", ThermoCommands::modify);
    }

    private static Schedule schedule(ScriptState state, Arguments arguments) {
        if (!arguments.peek().startsWith("v_")) {
            int interval = arguments.integer("interval", 0, Integer.MAX_VALUE);
            return step -> interval == 0 ? Long.MAX_VALUE : Observer.nextMultiple(step + 1, interval);
        }
        String reference = arguments.word("variable");
        return step -> {
            long next = (long) state.variables.value(reference);
            if (next <= step) {
                throw new WhirlException(reference + " must give a later step for thermo output, but at step " + step
                        + " it gives " + next);
            }
            return next;
        };
    }

    /** A new style starts again from the default settings. */
    private static void style(ScriptState state, Arguments arguments) {
        boolean custom = arguments.choice("style", "one", "custom").equals("custom");
        state.thermo = new ThermoTable(state, custom ? arguments.rest("keywords") : List.of());
        state.simulation.setDropsLostAtoms(false);
    }

    private static void modify(ScriptState state, Arguments arguments) {
        ThermoTable table = state.thermo;
        do {
            switch (arguments.choice("keyword", "norm", "format", "lost", "flush", "line")) {
                case "norm" -> table.setPerAtom(arguments.flag("norm value"));
                case "format" -> format(table.formats, table.columns().size(), arguments);
                case "lost" -> {
                    String policy = arguments.choice("lost policy", "error", "warn", "ignore");
                    state.simulation.setDropsLostAtoms(!policy.equals("error"));
                    table.warnsOfLostAtoms = policy.equals("warn");
                }
                case "line" -> arguments.choice("line style", "one");
                // Every row is written at once in any case.
                default -> arguments.flag("flush value");
            }
        } while (arguments.hasNext());
    }

    /** Reads what follows the keyword "format". */
    static void format(ColumnFormats formats, int columns, Arguments arguments) {
        if (arguments.take("none")) {
            formats.clear();
        } else if (arguments.take("line")) {
            formats.setLine(arguments.word("format"));
        } else if (arguments.take("int")) {
            formats.setIntegers(new CFormat(arguments.word("format")));
        } else if (arguments.take("float")) {
            formats.setReals(new CFormat(arguments.word("format")));
        } else {
            Arguments.Range range = arguments.range("column", columns);
            CFormat format = new CFormat(arguments.word("format"));
            range.stream().forEach(column -> formats.setColumn(column - 1, format));
        }
    }
}
