package org.whirlmd.script;

import java.util.Locale;
import java.util.stream.Stream;
import org.whirlmd.io.CFormat;
import org.whirlmd.io.ColumnFormats;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;

/** {@code thermo}, {@code thermo_style} and {@code thermo_modify}. */
final class ThermoCommands {
    private static final String MODIFY_KEYWORDS =
            "temp press norm format line colname lost lost/bond flush warn triclinic/general";

    private ThermoCommands() {}

    static void register(Commands commands) {
        commands.add(
                        "thermo",
                        (state, arguments) -> ThermoOutput.of(state).schedule =
                                arguments.take("0") ? OutputInterval.NEVER : OutputInterval.ofSteps(state, arguments))
                .keywords("An interval or `v_name`");
        commands.add("thermo_style", ThermoCommands::style).styles(0, "one", "multi", "yaml", "custom");
        commands.add("thermo_modify", ThermoCommands::modify).keywords("`" + MODIFY_KEYWORDS + "`");
    }

    /** A new style starts again from the default settings. */
    private static void style(ScriptState state, Arguments arguments) {
        String style = arguments.choice("style", "one", "multi", "yaml", "custom");
        if (ThermoOutput.of(state).table.isModified) {
            state.log.line("WARNING: The new thermo style drops the settings of earlier thermo_modify commands");
        }
        ThermoOutput.of(state).table = style.equals("custom")
                ? ThermoTable.custom(state, arguments.rest("keywords"))
                : ThermoTable.preset(state, ThermoTable.Line.valueOf(style.toUpperCase(Locale.ROOT)));
        state.simulation.setDropsLostAtoms(false);
    }

    private static void modify(ScriptState state, Arguments arguments) {
        ThermoTable table = ThermoOutput.of(state).table;
        table.isModified = true;
        do {
            switch (arguments.choice("keyword", MODIFY_KEYWORDS.split(" ", -1))) {
                case "temp" -> {
                    table.temperature = arguments.peek();
                    Analysis.of(state).pressure(table.pressure).setTemperature(Inputs.temperature(state, arguments));
                    if (!Analysis.of(state)
                            .temperature(table.temperature)
                            .group()
                            .equals(Group.ALL)) {
                        state.log.line(
                                "WARNING: The thermo pressure now takes its temperature from a group other than 'all'");
                    }
                }
                case "press" -> {
                    table.pressure = arguments.word("pressure compute");
                    Analysis.of(state).pressure(table.pressure);
                }
                case "norm" -> table.setPerAtom(arguments.flag("norm value"));
                case "format" -> format(table.formats, table.columns().size(), arguments);
                case "line" -> table.setLine(arguments.choice("line style", ThermoTable.Line.class));
                case "colname" -> title(table, arguments);
                case "lost" -> {
                    String policy = arguments.choice("lost policy", "error", "warn", "ignore");
                    state.simulation.setDropsLostAtoms(!policy.equals("error"));
                    table.warnsOfLostAtoms = policy.equals("warn");
                }
                case "lost/bond" ->
                    state.simulation.setDropsCutTerms(!arguments
                            .choice("lost/bond policy", "error", "warn", "ignore")
                            .equals("error"));
                case "triclinic/general" -> {
                    if (arguments.flag("triclinic/general value")) {
                        throw arguments.unknown("triclinic/general yes");
                    }
                }
                // No warning repeats from step to step, so none needs a limit.
                case "warn" -> {
                    if (Stream.of("ignore", "reset", "default", "always").noneMatch(arguments::take)) {
                        arguments.integer("number of warnings", 0, Integer.MAX_VALUE);
                    }
                }
                // Every row is written at once in any case.
                default -> arguments.flag("flush value");
            }
        } while (arguments.hasNext());
    }

    private static void title(ThermoTable table, Arguments arguments) {
        if (arguments.take("default")) {
            table.titles.clear();
            return;
        }
        String word = arguments.peek();
        int column = table.keywords().indexOf(word);
        if (word.matches("-?\\d+")) {
            column = columns(table.columns().size(), arguments).first() - 1;
        } else if (!table.keywords().contains(arguments.word("column"))) {
            throw new WhirlException("The thermo style has no column '" + word + "'");
        }
        table.titles.put(column, arguments.word("column name"));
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
            Arguments.Range range = columns(columns, arguments);
            CFormat format = new CFormat(arguments.word("format"));
            range.stream().forEach(column -> formats.setColumn(column - 1, format));
        }
    }

    /** A range of columns, or a negative number that counts from the last. */
    private static Arguments.Range columns(int count, Arguments arguments) {
        if (!arguments.peek().startsWith("-")) {
            return arguments.range("column", count);
        }
        int column = count + 1 + arguments.integer("column", -count, -1);
        return new Arguments.Range(column, column);
    }
}
