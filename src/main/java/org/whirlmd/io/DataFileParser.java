package org.whirlmd.io;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Orientation;
import org.whirlmd.model.PairParameters;
import org.whirlmd.model.PairParameters.Coefficients;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** One pass over a data file: a title, header lines, then sections. */
final class DataFileParser {
    private static final int MAX_IMAGE = 1 << 30;
    private static final int PLAIN_ATOM_FIELDS = 5;

    private final DataReader settings;
    private final DataLines lines;
    private final String title;
    private final DataHeader header;
    private final DataTypes types;
    private final Box box;
    private final @Nullable Orientation orientation;
    private final Atoms atoms = new Atoms();
    private final Map<Integer, Double> masses = new HashMap<>();
    private final Map<List<Integer>, Coefficients> pairs = new LinkedHashMap<>();
    private final Set<String> seen = new HashSet<>();
    private String pairStyle = "";
    private int[] byId = {};
    private int[] sortedIds = {};
    private int atomFields;

    /** Reads the header. */
    DataFileParser(DataReader settings, DataLines lines, long fileBytes) {
        this.settings = settings;
        this.lines = lines;
        title = lines.title();
        header = new DataHeader(fileBytes);
        while (lines.advance() && !lines.fields.isWord(0)) {
            header.read(lines.fields);
        }
        if (header.types == 0) {
            throw new WhirlException(
                    "The header ends with no count of 'atom types' (the first line is a title, and is skipped)");
        }
        types = new DataTypes(header.types, settings);
        box = header.box(settings);
        orientation = header.orientation().orElse(null);
    }

    DataFile parse() {
        for (; lines.fields.count() > 0; lines.advance()) {
            section(lines.fields.textFrom(0));
        }
        if (atoms.count() < header.atoms) {
            throw new WhirlException("The header counts " + header.atoms + " atoms, but there is no Atoms section");
        }
        PairParameters listed = new PairParameters(pairStyle, Map.of(), List.copyOf(pairs.values()));
        return new DataFile(
                title, box, header.orientation(), types.count(), atoms, Map.copyOf(masses), types.labels(), listed);
    }

    private void section(String name) {
        if (!lines.fields.isWord(0)) {
            throw new WhirlException("Expected a section name, not '" + name
                    + "': the last section has more lines than the header counts");
        }
        if (!seen.add(name)) {
            throw new WhirlException("'" + name + "' appears twice");
        }
        switch (name) {
            case "Atom Type Labels" -> {
                if (seen.size() > 1 && settings.target != null) {
                    throw new WhirlException("In an added file, the type labels must be the first section");
                }
                rows(name, header.types, types::define);
            }
            case "Masses" -> rows(name, header.types, this::mass);
            case "Pair Coeffs" -> pairs(name, header.types, 1);
            case "PairIJ Coeffs" -> pairs(name, header.types * (header.types + 1) / 2, 2);
            case "Atoms" -> atoms();
            case "Velocities" -> velocities();
            default -> throw new WhirlException("Unknown or unsupported section '" + name + "'");
        }
    }

    private void rows(String section, int count, Consumer<Fields> reader) {
        lines.rows(section, 0, count, count, (fields, _) -> reader.accept(fields));
    }

    private void mass(Fields fields) {
        fields.require(fields.count() == 2, "a type and its mass");
        if (masses.put(types.of(fields, 0), Require.positive(fields.real(1), "A mass")) != null) {
            throw new WhirlException("Atom type " + fields.text(0) + " has two masses");
        }
    }

    private void pairs(String section, int count, int typeFields) {
        if (settings.skipsCoefficients) {
            rows(section, count, _ -> {});
            return;
        }
        pairStyle = lines.fields.comment();
        rows(section, count, fields -> {
            fields.require(fields.count() >= typeFields, "types and their coefficients");
            int low = Math.min(types.of(fields, 0), types.of(fields, typeFields - 1));
            int high = Math.max(types.of(fields, 0), types.of(fields, typeFields - 1));
            boolean named = fields.count() > typeFields
                    && Character.isLetter(fields.word(typeFields).charAt(0));
            List<Double> values = IntStream.range(typeFields + (named ? 1 : 0), fields.count())
                    .mapToObj(fields::real)
                    .toList();
            if (pairs.put(
                            List.of(low, high, typeFields),
                            new Coefficients(low, high, named ? fields.word(typeFields) : "", values))
                    != null) {
                throw new WhirlException("Atom types " + low + " " + high + " have two sets of coefficients");
            }
        });
    }

    private void atoms() {
        String style = lines.fields.comment();
        if (style.matches("(angle|bond|charge|dipole|ellipsoid|full|hybrid|molecular|sphere)\\b.*")) {
            throw new WhirlException("The Atoms section has style '" + style + "', but only atomic is supported");
        }
        atoms.extend(header.atoms);
        int first = Math.min(1, header.atoms);
        lines.rows("Atoms", 0, first, header.atoms, (fields, row) -> {
            atomFields = fields.count();
            atom(fields, row);
        });
        lines.rowsInParallel("Atoms", first, header.atoms, this::atom);
        byId = atoms.orderById();
        sortedIds = Arrays.stream(byId).map(atom -> atoms.ids()[atom]).toArray();
        for (int rank = 1; rank < sortedIds.length; rank++) {
            if (sortedIds[rank] == sortedIds[rank - 1]) {
                throw new WhirlException("The Atoms section that ends here has atom id " + sortedIds[rank] + " twice");
            }
        }
    }

    private void atom(Fields fields, int atom) {
        fields.require(
                fields.count() == atomFields
                        && (atomFields == PLAIN_ATOM_FIELDS || atomFields == PLAIN_ATOM_FIELDS + 3),
                "'id type x y z', with three image flags on every line or on none");
        int id = fields.integer(0, 1, Integer.MAX_VALUE, "An atom id");
        Vec3 given = fields.vector(2);
        Vec3 position = orientation == null ? given.plus(settings.shift) : orientation.toBox(given, box);
        if (!box.holds(position) || box.fractions(position).norm() > MAX_IMAGE) {
            throw new WhirlException("Atom " + id + " lies outside the box");
        }
        atoms.set(atom, id, types.of(fields, 1), position);
        for (int axis = 0; axis < atomFields - PLAIN_ATOM_FIELDS; axis++) {
            int image = fields.integer(PLAIN_ATOM_FIELDS + axis, -MAX_IMAGE, MAX_IMAGE, "An image flag");
            atoms.images()[3 * atom + axis] = box.isPeriodic(axis) && axis < box.dimension() ? image : 0;
        }
        box.admit(atoms.positions(), atoms.images(), atom);
    }

    private void velocities() {
        if (!seen.contains("Atoms")) {
            throw new WhirlException("The Velocities section must follow the Atoms section");
        }
        int[] owners = new int[atoms.count()];
        lines.rowsInParallel("Velocities", 0, atoms.count(), (fields, row) -> {
            fields.require(fields.count() == 4, "'id vx vy vz'");
            owners[row] = indexOf(fields.integer(0, 1, Integer.MAX_VALUE, "An atom id"));
            Vec3 given = fields.vector(1);
            (orientation == null ? given : orientation.toBox(given)).store(atoms.velocities(), owners[row]);
        });
        boolean[] given = new boolean[owners.length];
        for (int atom : owners) {
            if (given[atom]) {
                throw new WhirlException(
                        "The section that ends here gives atom " + atoms.ids()[atom] + " two velocities");
            }
            given[atom] = true;
        }
    }

    private int indexOf(int id) {
        int rank = id <= sortedIds.length && sortedIds[id - 1] == id ? id - 1 : Arrays.binarySearch(sortedIds, id);
        if (rank < 0) {
            throw new WhirlException("Atom " + id + " is not in the Atoms section");
        }
        return byId[rank];
    }
}
