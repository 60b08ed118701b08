package org.whirlmd.io;

import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.whirlmd.model.Box;

/**
 * The XYZ format: a count, a comment line, and a name and position for each atom.
 *
 * @param extended whether the comment line describes the box and further columns
 */
record XyzFormat(boolean extended) implements DumpFormat {
    private static final CFormat TIME = new CFormat("%f");
    private static final CFormat EDGE = new CFormat("%g");

    private record Property(DumpOption option, String columns, String description) {}

    private static final List<Property> PROPERTIES = List.of(
            new Property(DumpOption.VELOCITIES, " vx vy vz", ":vel:R:3"),
            new Property(DumpOption.FORCES, " fx fy fz", ":forces:R:3"),
            new Property(DumpOption.MASS, " mass", ":mass:R:1"));

    @Override
    public boolean takes(DumpOption option) {
        return option == DumpOption.LABELS
                || (extended && PROPERTIES.stream().anyMatch(property -> property.option() == option));
    }

    @Override
    public List<DumpColumn> columns(Set<DumpOption> options) {
        StringBuilder names = new StringBuilder("element x y z");
        properties(options).forEach(property -> names.append(property.columns()));
        return DumpColumn.list(names.toString());
    }

    @Override
    public String element(int type) {
        return Integer.toString(type);
    }

    @Override
    public void write(Frame frame, JointOutput file) {
        if (frame.has(DumpOption.HEADER)) {
            file.write(frame.table().total() + "\n" + (extended ? description(frame) : comment(frame)) + "\n");
        }
        frame.writeRows(file);
    }

    private static String comment(Frame frame) {
        return " Atoms. Timestep: " + frame.moment().step() + time(frame, " Time: ");
    }

    private static String description(Frame frame) {
        Box box = frame.box();
        StringJoiner periodic = new StringJoiner(" ", " pbc=\"", "\"");
        StringJoiner edges = new StringJoiner(" ", " Lattice=\"", "\"");
        for (int axis = 0; axis < 3; axis++) {
            periodic.add(box.isPeriodic(axis) ? "T" : "F");
            for (int component = 0; component < 3; component++) {
                edges.add(EDGE.format(box.edge(axis).get(component)));
            }
        }
        Moment moment = frame.moment();
        StringBuilder text = new StringBuilder("Timestep=" + moment.step() + time(frame, " Time=") + periodic + edges);
        moment.energy().ifPresent(energy -> Decimals.shortest(text.append(" Potential_energy="), energy));
        moment.temperature().ifPresent(temperature -> Decimals.shortest(text.append(" Temperature="), temperature));
        text.append(" Properties=species:S:1:pos:R:3");
        properties(frame.options()).forEach(property -> text.append(property.description()));
        return text.toString();
    }

    private static String time(Frame frame, String label) {
        return frame.has(DumpOption.TIME) ? label + TIME.format(frame.moment().time()) : "";
    }

    private static List<Property> properties(Set<DumpOption> options) {
        return PROPERTIES.stream()
                .filter(property -> options.contains(property.option()))
                .toList();
    }
}
