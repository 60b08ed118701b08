package org.whirlmd.script;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.io.CFormat;
import org.whirlmd.io.ColumnFormats;
import org.whirlmd.model.Units;
import org.whirlmd.script.ThermoKeywords.Column;

/** A thermo style with its settings: columns, formats and the computes behind them. It is laid out as in LAMMPS's logs. */
final class ThermoTable {
    private static final int INTEGER_WIDTH = 11;
    private static final int REAL_WIDTH = 14;
    private static final int COLUMNS_PER_MULTI_LINE = 3;

    /** How a row is written, with the default formats of integers and reals. */
    enum Line {
        ONE("%10d ", "% -14.8g"),
        MULTI("%14d", "%14.4f"),
        YAML("%d", "%.15g");

        private final String integers;
        private final String reals;

        Line(String integers, String reals) {
            this.integers = integers;
            this.reals = reals;
        }
    }

    final ColumnFormats formats = new ColumnFormats();
    /** Headings in place of the usual ones, by column from 0. */
    final Map<Integer, String> titles = new HashMap<>();

    boolean isModified;
    boolean warnsOfLostAtoms;
    String temperature = Analysis.THERMO_TEMP;
    String pressure = Analysis.THERMO_PRESS;

    private final ScriptState state;
    private final List<String> keywords;
    private final List<Column> columns;
    private final boolean addsVolume;
    private Line line = Line.ONE;
    private CFormat integers = new CFormat(line.integers);
    private CFormat reals = new CFormat(line.reals);
    private @Nullable Boolean perAtom;

    private ThermoTable(ScriptState state, List<String> keywords, Line line, boolean addsVolume) {
        this.state = state;
        this.keywords = keywords;
        this.columns = keywords.stream()
                .map(keyword -> ThermoKeywords.column(state, keyword))
                .toList();
        this.addsVolume = addsVolume;
        setLine(line);
    }

    static ThermoTable one(ScriptState state) {
        return preset(state, Line.ONE);
    }

    /** The style that has the name of its kind of line. */
    static ThermoTable preset(ScriptState state, Line line) {
        String keywords = switch (line) {
            case ONE -> "step temp epair emol etotal press";
            case MULTI -> "etotal ke temp pe ebond eangle edihed eimp evdwl ecoul elong press";
            case YAML -> "step temp ke pe ebond eangle edihed eimp evdwl ecoul elong press";
        };
        return new ThermoTable(state, List.of(keywords.split(" ", -1)), line, true);
    }

    static ThermoTable custom(ScriptState state, List<String> words) {
        return new ThermoTable(state, References.expand(state, words, References.Over.ELEMENTS), Line.ONE, false);
    }

    boolean isPerAtom() {
        return perAtom != null ? perAtom : state.simulation.units() == Units.LJ;
    }

    void setPerAtom(boolean value) {
        perAtom = value;
    }

    void setLine(Line value) {
        line = value;
        integers = new CFormat(line.integers);
        reals = new CFormat(line.reals);
    }

    List<String> keywords() {
        return keywords;
    }

    /** The preset styles show the volume of a box that can change. */
    List<Column> columns() {
        boolean boxChanges = (state.simulation.hasBox() && state.system().isShrinkWrapped())
                || state.fixes.values().stream().anyMatch(fix -> fix.action().changesBox());
        return addsVolume && boxChanges
                ? Stream.concat(columns.stream(), Stream.of(ThermoKeywords.column("vol")))
                        .toList()
                : columns;
    }

    List<String> header() {
        List<Column> shown = columns();
        IntStream indices = IntStream.range(0, shown.size());
        return switch (line) {
            case ONE ->
                List.of(indices.mapToObj(index ->
                                centered(title(shown, index), shown.get(index).integer() ? INTEGER_WIDTH : REAL_WIDTH))
                        .collect(Collectors.joining(" ")));
            case MULTI -> List.of();
            case YAML -> List.of("---", Yaml.keywords(headings().stream()), "data:");
        };
    }

    /** Evaluating may draw random numbers, so it is done once for each row. */
    double[] measure() {
        return columns().stream()
                .mapToDouble(column -> column.value().applyAsDouble(state))
                .toArray();
    }

    List<String> headings() {
        List<Column> shown = columns();
        return IntStream.range(0, shown.size())
                .mapToObj(index -> title(shown, index))
                .toList();
    }

    List<String> row(double[] measured) {
        List<Column> shown = columns();
        List<String> values = new ArrayList<>();
        for (Column column : shown) {
            CFormat format = formats.of(values.size(), column.integer(), column.integer() ? integers : reals);
            values.add(format.format(measured[values.size()]));
        }
        return switch (line) {
            case ONE -> List.of(String.join(" ", values));
            case MULTI -> multiLines(shown, values);
            case YAML -> List.of(Yaml.row(values.stream()));
        };
    }

    List<String> footer() {
        return line == Line.YAML ? List.of("...") : List.of();
    }

    private List<String> multiLines(List<Column> shown, List<String> values) {
        long step = state.simulation.step();
        StringBuilder text = new StringBuilder(CFormat.format("------------ Step %14d", (double) step)
                + CFormat.format(
                        " ----- CPU = %12.7g (sec) -------------", state.run().seconds(step)));
        for (int index = 0; index < values.size(); index++) {
            text.append(index % COLUMNS_PER_MULTI_LINE == 0 ? "\n" : "")
                    .append("%-8s = %s".formatted(title(shown, index), values.get(index)))
                    .append(index < values.size() - 1 ? " " : "");
        }
        return text.toString().lines().toList();
    }

    private String title(List<Column> shown, int index) {
        return titles.getOrDefault(index, shown.get(index).title());
    }

    private static String centered(String title, int width) {
        int padding = Math.max(0, width - title.length());
        return " ".repeat(padding / 2) + title + " ".repeat(padding - padding / 2);
    }
}
