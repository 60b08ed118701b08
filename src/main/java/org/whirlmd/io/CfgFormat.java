package org.whirlmd.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.whirlmd.model.WhirlException;

/** AtomEye's extended CFG format. A file holds one frame. */
final class CfgFormat implements DumpFormat {
    private static final int STANDARD_COLUMNS = 5;
    /** Readers wrap coordinates into the box, so unwrapped ones get a box that is this much larger. */
    private static final int EXPANSION = 10;

    private static final CFormat MASS = new CFormat("%f");
    private static final CFormat EDGE = new CFormat("%g");

    private final List<DumpColumn> columns;
    private final boolean unwrapped;

    CfgFormat(List<DumpColumn> chosen) {
        String start = String.join(
                " ",
                chosen.stream().limit(STANDARD_COLUMNS).map(DumpColumn::name).toList());
        unwrapped = start.equals("mass type xsu ysu zsu");
        if (!unwrapped && !start.equals("mass type xs ys zs")) {
            throw new WhirlException("A cfg dump must start with 'mass type xs ys zs' or 'mass type xsu ysu zsu'");
        }
        columns = new ArrayList<>(chosen);
        columns.set(
                1, new DumpColumn("type", DumpColumn.Kind.ELEMENT, chosen.get(1).values()));
    }

    @Override
    public boolean takes(DumpOption option) {
        return false;
    }

    @Override
    public List<DumpColumn> columns(Set<DumpOption> options) {
        return columns;
    }

    @Override
    public void write(Frame frame, JointOutput file) {
        if (frame.index() > 0) {
            throw new WhirlException("A cfg file holds one frame, so its name needs a *");
        }
        if (frame.has(DumpOption.HEADER)) {
            file.write(header(frame));
        }
        frame.table().writeLines(file, (text, block, offset) -> {
            MASS.append(text, block[offset]);
            frame.cells().get(1).accept(text.append(" \n"), block[offset + 1]);
            for (int column = 2; unwrapped && column < STANDARD_COLUMNS; column++) {
                block[offset + column] = (block[offset + column] - 0.5) / EXPANSION + 0.5;
            }
            frame.appendFrom(2, text.append(" \n"), block, offset);
        });
    }

    private StringBuilder header(Frame frame) {
        StringBuilder text =
                new StringBuilder("Number of particles = ").append(frame.table().total());
        text.append("\nA = ").append(unwrapped ? EXPANSION : 1).append(" Angstrom (basic length-scale)\n");
        for (int edge = 0; edge < 3; edge++) {
            for (int axis = 0; axis < 3; axis++) {
                text.append("H0(" + (edge + 1) + "," + (axis + 1) + ") = "
                        + EDGE.format(frame.box().edge(edge).get(axis)) + " A\n");
            }
        }
        text.append(".NO_VELOCITY.\nentry_count = ").append(columns.size() - 2).append('\n');
        for (int column = STANDARD_COLUMNS; column < columns.size(); column++) {
            // Brackets would be taken for a unit.
            String name = frame.names().get(column).replace('[', '_').replace("]", "");
            text.append("auxiliary[" + (column - STANDARD_COLUMNS) + "] = " + name + "\n");
        }
        return text;
    }
}
