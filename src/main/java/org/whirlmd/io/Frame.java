package org.whirlmd.io;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjDoubleConsumer;
import org.whirlmd.model.Box;
import org.whirlmd.model.Orientation;
import org.whirlmd.model.Units;

/**
 * All that a dump writes at one step, apart from the system that moves on meanwhile.
 *
 * @param index how many frames this dump has put into the file before
 * @param orientation the frame that the values are in, if it is not the box's own
 * @param cells how each column's values become text
 */
record Frame(
        Moment moment,
        int index,
        Units units,
        Box box,
        Optional<Orientation> orientation,
        Set<DumpOption> options,
        List<String> names,
        List<ObjDoubleConsumer<StringBuilder>> cells,
        Table table) {
    boolean has(DumpOption option) {
        return options.contains(option);
    }

    /** Writes each row as one line. */
    void writeRows(JointOutput file) {
        table.writeLines(file, (text, block, offset) -> appendFrom(0, text, block, offset));
    }

    /** Appends a row's cells from this column on, and a line end. */
    void appendFrom(int first, StringBuilder text, double[] block, int offset) {
        for (int column = first; column < cells.size(); column++) {
            cells.get(column).accept(text, block[offset + column]);
            text.append(column + 1 < cells.size() ? ' ' : '\n');
        }
    }
}
