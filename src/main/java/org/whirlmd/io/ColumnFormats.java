package org.whirlmd.io;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.WhirlException;

/** The formats that a user chose for a table. One for a column beats one for its kind, which beats the whole line's. */
public final class ColumnFormats {
    private final Map<Integer, CFormat> byColumn = new HashMap<>();
    private @Nullable CFormat integers;
    private @Nullable CFormat reals;
    private List<String> line = List.of();

    /** Sets one format for each column, separated by blanks. */
    public void setLine(String formats) {
        line = List.of(formats.strip().split("\\s+", -1));
    }

    public void setIntegers(CFormat format) {
        integers = format;
    }

    public void setReals(CFormat format) {
        reals = format.requireReal();
    }

    /** Columns count from 0. */
    public void setColumn(int column, CFormat format) {
        byColumn.put(column, format);
    }

    public void clear() {
        byColumn.clear();
        integers = null;
        reals = null;
        line = List.of();
    }

    /** The format of a column, or the given one if the user chose none. */
    public CFormat of(int column, boolean integer, CFormat standard) {
        CFormat chosen = byColumn.getOrDefault(column, integer ? integers : reals);
        if (chosen == null && !line.isEmpty()) {
            if (column >= line.size()) {
                throw new WhirlException("The format line has no format for column " + (column + 1));
            }
            chosen = new CFormat(line.get(column));
        }
        return chosen == null ? standard : integer ? chosen : chosen.requireReal();
    }
}
