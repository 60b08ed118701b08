package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.io.CFormat;
import org.whirlmd.io.ColumnFormats;
import org.whirlmd.model.Units;
import org.whirlmd.script.ThermoKeywords.Column;

/** The columns and formats of thermo output, laid out as in LAMMPS's logs. */
final class ThermoTable {
    private static final CFormat INTEGER = new CFormat("%10d ");
    private static final CFormat REAL = new CFormat("% -14.8g");
    private static final int INTEGER_WIDTH = 11;
    private static final int REAL_WIDTH = 14;

    final ColumnFormats formats = new ColumnFormats();
    boolean warnsOfLostAtoms;
    private final ScriptState state;
    private final List<Column> custom;
    private @Nullable Boolean perAtom;

    /** With no keywords, this is style {@code one}. */
    ThermoTable(ScriptState state, List<String> keywords) {
        this.state = state;
        this.custom = keywords.stream().map(ThermoKeywords::column).toList();
    }

    boolean isPerAtom() {
        return perAtom != null ? perAtom : state.simulation.units() == Units.LJ;
    }

    void setPerAtom(boolean value) {
        perAtom = value;
    }

    List<Column> columns() {
        if (!custom.isEmpty()) {
            return custom;
        }
        List<Column> one = new ArrayList<>();
        Stream.of("step", "temp", "epair", "emol", "etotal", "press")
                .map(ThermoKeywords::column)
                .forEach(one::add);
        if (state.simulation.hasBox() && state.system().isShrinkWrapped()) {
            one.add(ThermoKeywords.column("vol"));
        }
        return one;
    }

    String header() {
        StringJoiner header = new StringJoiner(" ");
        for (Column column : columns()) {
            int padding = Math.max(
                    0,
                    (column.integer() ? INTEGER_WIDTH : REAL_WIDTH)
                            - column.title().length());
            header.add(" ".repeat(padding / 2) + column.title() + " ".repeat(padding - padding / 2));
        }
        return header.toString();
    }

    String row() {
        StringJoiner row = new StringJoiner(" ");
        int index = 0;
        for (Column column : columns()) {
            CFormat format = formats.of(index++, column.integer(), column.integer() ? INTEGER : REAL);
            row.add(format.format(column.value().applyAsDouble(state)));
        }
        return row.toString();
    }
}
