package org.whirlmd.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.io.DumpColumn.Kind;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Group;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Require;
import org.whirlmd.model.Sorting;
import org.whirlmd.model.WhirlException;

/**
 * A trajectory of one group, with atoms in order of id. A {@code *} in the file's name gives each frame its own file,
 * named with the step, and the ending {@code .gz} compresses.
 */
public final class Dump implements FrameWriter {
    private static final CFormat INTEGER = new CFormat("%d");
    private static final CFormat REAL = new CFormat("%g");
    private static final Set<DumpOption> COMMON =
            EnumSet.of(DumpOption.APPEND, DumpOption.HEADER, DumpOption.TIME, DumpOption.UNITS);

    private final DumpFiles files;
    private final Group group;
    private DumpFormat format;
    private final Set<DumpOption> options = EnumSet.of(DumpOption.HEADER);
    private final ColumnFormats formats = new ColumnFormats();
    private final Map<Integer, String> headings = new HashMap<>();
    private final Table table = new Table();
    private List<String> elements = List.of();
    private int sortColumn;
    private @Nullable IntSupplier localRows;

    private Dump(String file, Group group, DumpFormat format, DumpOption... defaults) {
        if (isBinary(file) && !(format instanceof LammpsFormat)) {
            throw new WhirlException("Only dumps of style atom or custom can be binary, as the name " + file + " asks");
        }
        this.files = new DumpFiles(file);
        this.group = group;
        this.format = format;
        options.addAll(List.of(defaults));
    }

    /** LAMMPS's format with id, type and scaled coordinates. The ending {@code .bin} makes it binary. */
    public static Dump atom(String file, Group group) {
        return new Dump(file, group, new LammpsFormat(List.of(), isBinary(file), "ATOMS"), DumpOption.SCALE);
    }

    /** LAMMPS's format with chosen columns. The ending {@code .bin} makes it binary. */
    public static Dump custom(String file, Group group, List<DumpColumn> columns) {
        return new Dump(file, group, new LammpsFormat(requireSome(columns), isBinary(file), "ATOMS"));
    }

    /** YAML with chosen columns. */
    public static Dump yaml(String file, Group group, List<DumpColumn> columns) {
        return new Dump(file, group, new YamlFormat(requireSome(columns)));
    }

    private static List<DumpColumn> requireSome(List<DumpColumn> columns) {
        if (columns.isEmpty()) {
            throw new WhirlException("A dump needs at least one attribute");
        }
        return List.copyOf(columns);
    }

    /**
     * LAMMPS's format for rows that are not atoms, such as bonds. The columns map the index of a row to its value.
     *
     * @param rows gives the number that this process has at the step that is being written
     */
    public static Dump local(String file, List<DumpColumn> columns, IntSupplier rows) {
        if (isBinary(file)) {
            throw new WhirlException("A local dump cannot be binary, as the name " + file + " asks");
        }
        Dump dump = new Dump(file, Group.ALL, new LammpsFormat(List.copyOf(columns), false, "ENTRIES"));
        dump.localRows = rows;
        return dump;
    }

    /** The XYZ format. Types stand in for elements until those are set. */
    public static Dump xyz(String file, Group group) {
        return new Dump(file, group, new XyzFormat(false));
    }

    /** The extended XYZ format, with the box, velocities and forces. It needs type labels or elements. */
    public static Dump extendedXyz(String file, Group group) {
        return new Dump(
                file,
                group,
                new XyzFormat(true),
                DumpOption.LABELS,
                DumpOption.TIME,
                DumpOption.VELOCITIES,
                DumpOption.FORCES);
    }

    /** AtomEye's format, with one frame to a file. The columns start with mass, type, xs, ys and zs. */
    public static Dump cfg(String file, Group group, List<DumpColumn> columns) {
        return new Dump(file, group, new CfgFormat(columns));
    }

    /** CHARMM's binary format, whose header records the number of steps between frames. */
    public static Dump dcd(String file, Group group, int interval) {
        if (FileNames.isCompressed(file)) {
            throw new WhirlException("A dcd dump cannot be compressed");
        }
        return new Dump(file, group, new DcdFormat(interval));
    }

    private static boolean isBinary(String file) {
        return file.endsWith(".bin") || file.endsWith(".lammpsbin");
    }

    @Override
    public Group group() {
        return group;
    }

    @Override
    public DumpFiles files() {
        return files;
    }

    public ColumnFormats formats() {
        return formats;
    }

    /** The columns as the options now make them. */
    public List<DumpColumn> columns() {
        List<DumpColumn> columns = format.columns(options);
        return options.contains(DumpOption.GENERAL_TRICLINIC)
                ? columns.stream().map(DumpColumn::inGivenFrame).toList()
                : columns;
    }

    /** Whether the option means something to this format. */
    public boolean takes(DumpOption option) {
        return COMMON.contains(option) || format.takes(option);
    }

    public void set(DumpOption option, boolean on) {
        if (!takes(option)) {
            throw new WhirlException("This style of dump does not have the option " + option);
        }
        if (on) {
            options.add(option);
        } else {
            options.remove(option);
        }
    }

    /** Names the element of each type, type 1 first. */
    public void setElements(List<String> names) {
        elements = names.stream().map(Dump::requireWord).toList();
    }

    /** Renames a column, counted from 0, in the header. */
    public void setHeading(int column, String name) {
        headings.put(column, requireWord(name));
    }

    /** Changes what the header of a local dump calls its rows. */
    public void setRowsName(String name) {
        if (localRows == null) {
            throw new WhirlException("Only a local dump has a label");
        }
        format = new LammpsFormat(format.columns(options), false, requireWord(name));
    }

    public void clearHeadings() {
        headings.clear();
    }

    /** Sorts atoms by a column, counted from 1: falling if the number is negative, and by id if it is 0. */
    public void setSortColumn(int column) {
        sortColumn = Require.between(column, -columns().size(), columns().size(), "The column to sort by");
    }

    @Override
    public void prepare() {
        columns();
        files.prepare(options.contains(DumpOption.APPEND));
    }

    @Override
    public void write(Moment moment, AtomSystem system) {
        write(moment, system, system.members(group));
    }

    @Override
    public void write(Moment moment, AtomSystem system, IntPredicate wanted) {
        Atoms atoms = system.atoms();
        write(
                moment,
                system,
                system.ranks().agree(() -> system.select(atom -> group.contains(atoms, atom) && wanted.test(atom))));
    }

    private void write(Moment moment, AtomSystem system, int[] selected) {
        List<DumpColumn> columns = columns();
        List<IntToDoubleFunction> values = new ArrayList<>();
        List<String> names = new ArrayList<>();
        List<ObjDoubleConsumer<StringBuilder>> cells = new ArrayList<>();
        for (DumpColumn column : columns) {
            values.add(column.values().apply(system));
            names.add(headings.getOrDefault(names.size(), column.name()));
            cells.add(cell(cells.size(), column.kind(), system));
        }
        Sorting sorting = sorting(system, selected, values);
        values.replaceAll(sorting::carry);
        flush();
        table.fill(system.ranks(), sorting.order(), values);
        Frame frame = new Frame(
                moment,
                files.nextIndex(),
                system.units(),
                system.box(),
                options.contains(DumpOption.GENERAL_TRICLINIC)
                        ? Optional.of(system.requireOrientation())
                        : Optional.empty(),
                Set.copyOf(options),
                names,
                cells,
                table);
        files.write(
                system.ranks(), moment.step(), options.contains(DumpOption.APPEND), file -> format.write(frame, file));
    }

    /** Rows that are not atoms keep their order, as far as the column to sort by leaves it open. */
    private Sorting sorting(AtomSystem system, int[] selected, List<IntToDoubleFunction> values) {
        Ranks ranks = system.ranks();
        if (localRows == null) {
            return new Sorting(
                    ranks,
                    selected,
                    system.atoms().ids(),
                    keys(ranks, system.atoms().count(), values));
        }
        int count = localRows.getAsInt();
        long[] starts = ranks.starts(count);
        Require.between(starts[ranks.size()], 0, Integer.MAX_VALUE, "The number of rows in a dump");
        int[] rows = IntStream.range(0, count).toArray();
        return new Sorting(
                ranks,
                rows,
                Arrays.stream(rows).map(row -> (int) starts[ranks.rank()] + row).toArray(),
                keys(ranks, count, values));
    }

    private double @Nullable [] keys(Ranks ranks, int count, List<IntToDoubleFunction> values) {
        if (sortColumn == 0) {
            return null;
        }
        IntToDoubleFunction key =
                values.get(Require.between(Math.abs(sortColumn), 1, values.size(), "The column to sort by") - 1);
        double[] keys = new double[count];
        ranks.check(() -> Arrays.parallelSetAll(keys, row -> Integer.signum(sortColumn) * key.applyAsDouble(row)));
        return keys;
    }

    private ObjDoubleConsumer<StringBuilder> cell(int column, Kind kind, AtomSystem system) {
        return switch (kind) {
            case INTEGER -> formats.of(column, true, INTEGER)::append;
            case REAL -> formats.of(column, false, REAL)::append;
            case ELEMENT, LABEL -> {
                List<String> names = typeNames(kind, system);
                yield (text, type) -> text.append(names.get((int) type - 1));
            }
        };
    }

    private List<String> typeNames(Kind kind, AtomSystem system) {
        if (kind == Kind.ELEMENT && !elements.isEmpty()) {
            if (elements.size() != system.types()) {
                throw new WhirlException(
                        "The dump has " + elements.size() + " element names for " + system.types() + " atom types");
            }
            return elements;
        }
        boolean labelled = kind == Kind.LABEL || options.contains(DumpOption.LABELS);
        if (labelled && !system.labels().isComplete()) {
            throw new WhirlException(
                    "This dump needs a label for every atom type" + (kind == Kind.ELEMENT ? ", or element names" : ""));
        }
        return IntStream.rangeClosed(1, system.types())
                .mapToObj(type -> labelled ? system.labels().requireLabel(type) : format.element(type))
                .toList();
    }

    /** Blanks would shift the columns for every reader. */
    private static String requireWord(String name) {
        if (!name.matches("\\S+")) {
            throw new WhirlException("A name in a dump must be one word, unlike '" + name + "'");
        }
        return name;
    }
}
