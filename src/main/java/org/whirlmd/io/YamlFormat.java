package org.whirlmd.io;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.whirlmd.model.Bounds;
import org.whirlmd.model.Box;

/** A YAML document for each frame, with the keys of LAMMPS's. */
record YamlFormat(List<DumpColumn> chosen) implements DumpFormat {
    @Override
    public boolean takes(DumpOption option) {
        return false;
    }

    @Override
    public List<DumpColumn> columns(Set<DumpOption> options) {
        return chosen;
    }

    @Override
    public void write(Frame frame, JointOutput file) {
        if (frame.has(DumpOption.HEADER)) {
            file.write(header(frame));
        }
        frame.table().writeLines(file, (text, block, offset) -> {
            for (int column = 0; column < chosen.size(); column++) {
                frame.cells().get(column).accept(text.append(column == 0 ? "  - [ " : " , "), block[offset + column]);
            }
            text.append(", ]\n");
        });
        file.write("...\n");
    }

    private static StringBuilder header(Frame frame) {
        StringBuilder text = new StringBuilder(
                "---\ncreator: LAMMPS\ntimestep: " + frame.moment().step() + "\n");
        if (frame.has(DumpOption.UNITS)) {
            text.append("units: " + frame.units().name().toLowerCase(Locale.ROOT) + "\n");
        }
        if (frame.has(DumpOption.TIME)) {
            Decimals.shortest(text.append("time: "), frame.moment().time()).append('\n');
        }
        Box box = frame.box();
        text.append("natoms: " + frame.table().total() + "\nboundary: [ ");
        box.boundaries()
                .forEach(faces -> text.append(
                        faces.lower().letter() + ", " + faces.upper().letter() + ", "));
        text.append("]\nbox:\n");
        Bounds bounds = Bounds.of(box);
        for (int axis = 0; axis < 3; axis++) {
            appendList(text, bounds.lo().get(axis), bounds.hi().get(axis));
        }
        if (box.triclinic()) {
            appendList(text, box.tilt().x(), box.tilt().y(), box.tilt().z());
        }
        text.append("keywords: [ ");
        frame.names()
                .forEach(name -> text.append(name.contains("[") ? "'" + name + "'" : name)
                        .append(", "));
        return text.append(" ]\ndata:\n");
    }

    private static void appendList(StringBuilder text, double... values) {
        for (int at = 0; at < values.length; at++) {
            Decimals.shortest(text.append(at == 0 ? "  - [ " : ", "), values[at]);
        }
        text.append(" ]\n");
    }
}
