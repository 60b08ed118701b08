package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.whirlmd.analysis.Displacement;
import org.whirlmd.io.CFormat;
import org.whirlmd.io.Dump;
import org.whirlmd.io.DumpColumn;
import org.whirlmd.io.DumpFiles;
import org.whirlmd.io.DumpOption;
import org.whirlmd.model.Region;
import org.whirlmd.model.WhirlException;

/** {@code dump_modify}. */
record DumpModify(ScriptState state, ScriptDump output, Arguments arguments) {
    private static final Map<String, DumpOption> SWITCHES = Map.ofEntries(
            Map.entry("append", DumpOption.APPEND),
            Map.entry("header", DumpOption.HEADER),
            Map.entry("time", DumpOption.TIME),
            Map.entry("units", DumpOption.UNITS),
            Map.entry("scale", DumpOption.SCALE),
            Map.entry("image", DumpOption.IMAGE),
            Map.entry("triclinic/general", DumpOption.GENERAL_TRICLINIC),
            Map.entry("vel", DumpOption.VELOCITIES),
            Map.entry("forces", DumpOption.FORCES),
            Map.entry("mass", DumpOption.MASS),
            Map.entry("unwrap", DumpOption.UNWRAP));

    /** Style atom counts these, whatever it writes. */
    private static final List<String> ATOM_COLUMNS = List.of("id", "type", "x", "y", "z", "ix", "iy", "iz");

    static void register(Commands commands) {
        commands.add(
                        "dump_modify",
                        (state, arguments) -> new DumpModify(
                                        state, ScriptState.find(state.dumps, "dump", arguments.word("ID")), arguments)
                                .execute())
                .keywords(
                        "`append colname compression_level delay element every every/time first forces format header image label mass maxfiles"
                                + " pad refresh region scale skip sort thresh time triclinic/general types units unwrap vel`;"
                                + " with no effect `balance buffer fileper flush nfile pbc`. For pictures "
                                + ImageStyle.MODIFIERS);
    }

    void execute() {
        do {
            modify(arguments.word("keyword"), output.dump.files());
        } while (arguments.hasNext());
    }

    private void modify(String keyword, DumpFiles files) {
        require(
                !output.style.equals("local") || !List.of("region", "thresh").contains(keyword),
                keyword,
                "a dump of atoms");
        switch (keyword) {
            case "every", "every/time" -> {
                require(
                        !output.style.equals("dcd"),
                        keyword,
                        "a style other than dcd, whose header holds the interval");
                output.interval = keyword.equals("every")
                        ? OutputInterval.ofSteps(state, arguments)
                        : OutputInterval.ofTime(state, arguments);
            }
            case "first" -> output.writesFirstStep = arguments.flag("first value");
            case "delay" -> output.delay = arguments.integer("first step");
            case "skip" -> {
                String variable = arguments.word("variable");
                require(variable.startsWith("v_"), keyword, "a v_name");
                output.skips = () -> state.variables.value(variable) != 0;
            }
            case "region" ->
                output.region = arguments.take("none") ? () -> Region.EVERYWHERE : Inputs.region(state, arguments);
            case "refresh" -> refresh(arguments.word("compute"));
            case "thresh" -> threshold();

            case "pad" -> files.setDigits(arguments.integer("number of digits", 0, Integer.MAX_VALUE));
            case "maxfiles" -> {
                require(files.isSeries(), keyword, "a * in the file name");
                files.setMaxFiles(Math.clamp(arguments.integer("number of files"), 0, Integer.MAX_VALUE));
            }
            case "compression_level" -> {
                require(files.isCompressed(), keyword, "a compressed file");
                files.setCompression(arguments.integer("level", -1, 9));
            }
            // One process writes whole frames of wrapped atoms at once, which satisfies every value of these.
            case "balance", "buffer", "flush", "pbc" -> arguments.flag(keyword + " value");
            case "nfile", "fileper" -> arguments.integer(keyword + " value", 1, Integer.MAX_VALUE);
            default -> {
                if (output.picture != null) {
                    output.picture.modify(keyword, arguments);
                } else {
                    modifyColumns(keyword, table());
                }
            }
        }
    }

    private void modifyColumns(String keyword, Dump dump) {
        switch (keyword) {
            case "sort" ->
                dump.setSortColumn(
                        arguments.take("id") || arguments.take("off")
                                ? 0
                                : column(dump.columns().stream()
                                        .map(DumpColumn::name)
                                        .toList()));
            case "element" -> dump.setElements(elements(state, arguments));
            case "types" ->
                set(
                        keyword,
                        DumpOption.LABELS,
                        arguments.choice("form of types", "numeric", "labels").equals("labels"));
            case "label" -> dump.setRowsName(arguments.word("label"));
            case "colname" -> rename(dump);
            case "format" -> format(dump);
            default -> {
                DumpOption option = SWITCHES.get(keyword);
                if (option == null) {
                    throw arguments.unknown(keyword);
                }
                set(keyword, option, arguments.flag(keyword + " value"));
            }
        }
    }

    /** The dump, for every style but image. */
    private Dump table() {
        return (Dump) output.dump;
    }

    private void set(String keyword, DumpOption option, boolean on) {
        require(table().takes(option), keyword, "another style than " + output.style);
        table().set(option, on);
    }

    private void refresh(String reference) {
        require(reference.startsWith("c_"), "refresh", "a c_ID");
        Analysis analysis = Analysis.of(state);
        output.afterFrame =
                () -> analysis.quantity(reference.substring(2), Displacement.class, "have style displace/atom")
                        .refresh(analysis.now());
    }

    private void threshold() {
        if (arguments.take("none")) {
            output.clearThresholds();
        } else {
            output.addThreshold(new Threshold(state, arguments));
        }
    }

    static List<String> elements(ScriptState state, Arguments arguments) {
        List<String> names = new ArrayList<>();
        while (names.size() < state.system().types()) {
            names.add(arguments.word("element for each atom type"));
        }
        return names;
    }

    private void rename(Dump dump) {
        if (arguments.take("default")) {
            dump.clearHeadings();
        } else {
            dump.setHeading(indexFromEitherEnd(), arguments.word("column name"));
        }
    }

    private void format(Dump dump) {
        if (names().contains(arguments.peek()) || arguments.peek().startsWith("-")) {
            dump.formats().setColumn(indexFromEitherEnd(), new CFormat(arguments.word("format")));
        } else {
            ThermoCommands.format(dump.formats(), names().size(), arguments);
        }
    }

    /** A column counted from 0, where a negative number counts from the right. */
    private int indexFromEitherEnd() {
        int column = column(names());
        return column < 0 ? names().size() + column : column - 1;
    }

    /** A column by its name, or by its number from 1, which may have a minus sign. */
    private int column(List<String> names) {
        int named = names.indexOf(arguments.peek()) + 1;
        if (named > 0) {
            arguments.word("column");
            return named;
        }
        require(arguments.peek().matches("-?[1-9]\\d*"), arguments.peek(), "to be the name or number of a column");
        return arguments.integer("column", -names.size(), names.size());
    }

    private List<String> names() {
        return output.style.equals("atom")
                ? ATOM_COLUMNS
                : table().columns().stream().map(DumpColumn::name).toList();
    }

    private static void require(boolean met, String word, String need) {
        if (!met) {
            throw new WhirlException("In dump_modify, '" + word + "' needs " + need);
        }
    }
}
