package org.whirlmd.io;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.io.DumpColumn.Kind;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Bounds;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;

/**
 * A text trajectory of one group, with atoms in order of id. A {@code *} in the file's name gives each frame its own
 * file, named with the step.
 */
public final class Dump implements AutoCloseable {
    private static final CFormat INTEGER = new CFormat("%d");
    private static final CFormat REAL = new CFormat("%g");
    private static final CFormat BOUND = new CFormat("%.16e");
    private static final int CHUNK_CHARS = 1 << 16;

    private final String file;
    private final Group group;
    private final boolean xyz;
    private final List<DumpColumn> columns;
    private final ColumnFormats formats = new ColumnFormats();
    private List<String> elements = List.of();
    private boolean append;
    private @Nullable TextFile output;

    private Dump(String file, Group group, boolean xyz, List<DumpColumn> columns) {
        if (file.contains("%") || Stream.of(".gz", ".zst", ".bin", ".lammpsbin").anyMatch(file::endsWith)) {
            throw new WhirlException("Compressed, binary and per-process dump files are not supported: '" + file + "'");
        }
        if (columns.isEmpty()) {
            throw new WhirlException("A dump needs at least one attribute");
        }
        this.file = file;
        this.group = group;
        this.xyz = xyz;
        this.columns = List.copyOf(columns);
    }

    /** LAMMPS's text format with id, type and scaled coordinates. */
    public static Dump atom(String file, Group group) {
        return custom(file, group, columns("id", "type", "xs", "ys", "zs"));
    }

    /** LAMMPS's text format with chosen columns. */
    public static Dump custom(String file, Group group, List<DumpColumn> columns) {
        return new Dump(file, group, false, columns);
    }

    /** The XYZ format. Types stand in for elements until those are set. */
    public static Dump xyz(String file, Group group) {
        return new Dump(file, group, true, columns("element", "x", "y", "z"));
    }

    private static List<DumpColumn> columns(String... names) {
        return Stream.of(names).map(DumpColumn::named).toList();
    }

    public Group group() {
        return group;
    }

    public int columnCount() {
        return columns.size();
    }

    public ColumnFormats formats() {
        return formats;
    }

    /** Names the element of each type, type 1 first. */
    public void setElements(List<String> names) {
        elements = List.copyOf(names);
    }

    /** Whether the first frame is added to an existing file instead of replacing it. */
    public void setAppend(boolean value) {
        append = value;
    }

    /** Writes one frame, which is complete in the file on return. */
    public void write(long step, AtomSystem system) {
        if (output == null) {
            output = TextFile.open(Path.of(file.replace("*", Long.toString(step))), append);
        }
        Atoms atoms = system.atoms();
        int[] order = Arrays.stream(atoms.orderById())
                .filter(atom -> group.contains(atoms, atom))
                .toArray();
        output.write(
                xyz ? order.length + "\n Atoms. Timestep: " + step + "\n" : header(step, order.length, system.box()));
        writeRows(output, order, system);
        if (file.contains("*")) {
            close();
        }
    }

    private void writeRows(TextFile target, int[] order, AtomSystem system) {
        IntToDoubleFunction[] values = new IntToDoubleFunction[columns.size()];
        @Nullable CFormat[] numbers = new CFormat[columns.size()];
        for (int column = 0; column < values.length; column++) {
            Kind kind = columns.get(column).kind();
            values[column] = columns.get(column).values().apply(system);
            numbers[column] = kind == Kind.ELEMENT
                    ? null
                    : formats.of(column, kind == Kind.INTEGER, kind == Kind.INTEGER ? INTEGER : REAL);
        }
        List<String> names = elementNames(system.types());
        StringBuilder text = new StringBuilder();
        for (int atom : order) {
            for (int column = 0; column < values.length; column++) {
                double value = values[column].applyAsDouble(atom);
                CFormat format = numbers[column];
                if (format == null) {
                    text.append(names.get((int) value - 1));
                } else {
                    format.append(text, value);
                }
                text.append(column + 1 < values.length ? ' ' : '\n');
            }
            if (text.length() > CHUNK_CHARS) {
                target.write(text);
                text.setLength(0);
            }
        }
        target.write(text);
    }

    private List<String> elementNames(int types) {
        if (elements.isEmpty()) {
            return IntStream.rangeClosed(1, types)
                    .mapToObj(type -> xyz ? Integer.toString(type) : "C")
                    .toList();
        }
        if (elements.size() != types) {
            throw new WhirlException("The dump has " + elements.size() + " element names for " + types + " atom types");
        }
        return elements;
    }

    private String header(long step, int atoms, Box box) {
        StringBuilder text = new StringBuilder("ITEM: TIMESTEP\n").append(step);
        text.append("\nITEM: NUMBER OF ATOMS\n").append(atoms);
        text.append("\nITEM: BOX BOUNDS").append(box.triclinic() ? " xy xz yz" : "");
        for (Boundary boundary : box.boundaries()) {
            text.append(' ')
                    .append(boundary.lower().letter())
                    .append(boundary.upper().letter());
        }
        Bounds bounds = Bounds.of(box);
        for (int axis = 0; axis < 3; axis++) {
            BOUND.append(text.append('\n'), bounds.lo().get(axis));
            BOUND.append(text.append(' '), bounds.hi().get(axis));
            if (box.triclinic()) {
                BOUND.append(text.append(' '), box.tilt().get(axis));
            }
        }
        return text + columns.stream().map(DumpColumn::name).collect(Collectors.joining(" ", "\nITEM: ATOMS ", "\n"));
    }

    @Override
    public void close() {
        TextFile open = output;
        output = null;
        if (open != null) {
            open.close();
        }
    }
}
