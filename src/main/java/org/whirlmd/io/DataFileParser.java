package org.whirlmd.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Box;
import org.whirlmd.model.PairParameters;
import org.whirlmd.model.PairParameters.Coefficients;
import org.whirlmd.model.Require;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** One pass over a data file: a title, header lines, then sections. */
final class DataFileParser {
    private static final int SHORTEST_ATOM_LINE = "1 1 0 0 0".length();
    private static final int MAX_IMAGE = 1 << 30;
    /** Writers list these with a count of zero even for systems that have none. */
    private static final Set<String> MOLECULAR_COUNTS = Set.of(
            "bonds",
            "angles",
            "dihedrals",
            "impropers",
            "bond types",
            "angle types",
            "dihedral types",
            "improper types",
            "extra bond per atom",
            "extra angle per atom",
            "extra dihedral per atom",
            "extra improper per atom",
            "extra special per atom",
            "ellipsoids",
            "lines",
            "triangles",
            "bodies");

    private final LineReader lines;
    private final long fileBytes;
    private final Fields fields = new Fields();
    private final Atoms atoms = new Atoms();
    private final Map<Integer, Double> masses = new HashMap<>();
    private final Map<List<Integer>, Coefficients> pairs = new HashMap<>();
    private final Set<String> seen = new HashSet<>();
    private final BitSet hasVelocity = new BitSet();
    private int[] byId = {};
    private int[] sortedIds = {};
    private int atomCount;
    private int atomColumns;
    private int types;
    private Vec3 lo = new Vec3(-0.5, -0.5, -0.5);
    private Vec3 hi = new Vec3(0.5, 0.5, 0.5);
    private Vec3 tilt = Vec3.ZERO;

    DataFileParser(LineReader lines, long fileBytes) {
        this.lines = lines;
        this.fileBytes = fileBytes;
    }

    DataFile parse(List<Boundary> boundaries, int dimension) {
        if (lines.next() == null) {
            throw new WhirlException("The data file is empty");
        }
        boolean more = advance();
        for (; more && !fields.isWord(0); more = advance()) {
            headerLine();
        }
        if (types == 0) {
            throw new WhirlException(
                    "The header ends with no count of 'atom types' (the first line is a title, and is skipped)");
        }
        Box box = new Box(lo, hi, tilt, seen.contains("xy xz yz"), boundaries, dimension);
        for (; more; more = advance()) {
            section(box);
        }
        if (atoms.count() < atomCount) {
            throw new WhirlException("The header counts " + atomCount + " atoms, but there is no Atoms section");
        }
        return new DataFile(
                box, types, atoms, Map.copyOf(masses), new PairParameters("", Map.of(), List.copyOf(pairs.values())));
    }

    /** Moves to the next line that has fields. */
    private boolean advance() {
        for (String line = lines.next(); line != null; line = lines.next()) {
            fields.split(line);
            if (fields.count() > 0) {
                return true;
            }
        }
        return false;
    }

    private void headerLine() {
        int values = 1;
        while (values < fields.count() && !fields.isWord(values)) {
            values++;
        }
        String keyword = fields.textFrom(values);
        int expected = keyword.equals("xy xz yz") ? 3 : keyword.endsWith("hi") ? 2 : 1;
        boolean known = switch (values == expected ? keyword : "") {
            case "atoms" -> {
                long count = fields.integer(0);
                if (count < 0 || count > fileBytes / SHORTEST_ATOM_LINE) {
                    throw new WhirlException("A file of " + fileBytes + " bytes cannot hold " + count + " atoms");
                }
                atomCount = Require.roomForAtoms((double) count);
                yield true;
            }
            case "atom types" -> {
                types = fields.integer(0, 1, AtomSystem.MAX_TYPES, "The number of atom types");
                yield true;
            }
            case "xlo xhi", "ylo yhi", "zlo zhi" -> {
                lo = lo.with(keyword.charAt(0) - 'x', fields.real(0));
                hi = hi.with(keyword.charAt(0) - 'x', fields.real(1));
                yield true;
            }
            case "xy xz yz" -> {
                tilt = fields.vector(0);
                yield true;
            }
            default -> values == 1 && MOLECULAR_COUNTS.contains(keyword) && fields.integer(0) == 0;
        };
        if (!known) {
            throw new WhirlException(
                    "Unknown or unsupported header line for atom style atomic: '" + fields.textFrom(0) + "'");
        }
        requireFirst(keyword);
    }

    private void requireFirst(String keyword) {
        if (!seen.add(keyword)) {
            throw new WhirlException("'" + keyword + "' appears twice");
        }
    }

    private void section(Box box) {
        String name = fields.textFrom(0);
        if (!fields.isWord(0)) {
            throw new WhirlException("Expected a section name, not '" + name
                    + "': the last section has more lines than the header counts");
        }
        requireFirst(name);
        switch (name) {
            case "Masses" -> rows(name, types, this::mass);
            case "Pair Coeffs" -> rows(name, types, () -> pair(1));
            case "PairIJ Coeffs" -> rows(name, types * (types + 1) / 2, () -> pair(2));
            case "Atoms" -> {
                String style = fields.comment();
                if (style.matches("(angle|bond|charge|dipole|ellipsoid|full|hybrid|molecular|sphere)\\b.*")) {
                    throw new WhirlException(
                            "The Atoms section has style '" + style + "', but only atomic is supported");
                }
                atoms.reserve(atomCount);
                rows(name, atomCount, () -> atom(box));
                indexIds();
            }
            case "Velocities" -> {
                if (!seen.contains("Atoms")) {
                    throw new WhirlException("The Velocities section must follow the Atoms section");
                }
                rows(name, atomCount, this::velocity);
            }
            default -> throw new WhirlException("Unknown or unsupported section '" + name + "'");
        }
    }

    private void rows(String section, int count, Runnable reader) {
        for (int row = 0; row < count; row++) {
            if (!advance() || (fields.count() <= 2 && fields.isWord(fields.count() - 1) && fields.isWord(0))) {
                throw new WhirlException(
                        "The " + section + " section ends after " + row + " of its " + count + " lines");
            }
            reader.run();
        }
    }

    private void requireFields(boolean valid, String layout) {
        if (!valid) {
            throw new WhirlException("Expected " + layout + ", not '" + fields.textFrom(0) + "'");
        }
    }

    private int type(int field) {
        return fields.integer(field, 1, types, "An atom type");
    }

    private void mass() {
        requireFields(fields.count() == 2, "a type and its mass");
        if (masses.put(type(0), Require.positive(fields.real(1), "A mass")) != null) {
            throw new WhirlException("Atom type " + type(0) + " has two masses");
        }
    }

    private void pair(int typeFields) {
        requireFields(fields.count() > typeFields, "types and their coefficients");
        List<Integer> key = new ArrayList<>(List.of(type(0), type(typeFields - 1)));
        key.sort(null);
        List<Double> values = IntStream.range(typeFields, fields.count())
                .mapToObj(fields::real)
                .toList();
        if (pairs.put(key, new Coefficients(key.get(0), key.get(1), values)) != null) {
            throw new WhirlException("Atom types " + key.get(0) + " " + key.get(1) + " have two sets of coefficients");
        }
    }

    private void atom(Box box) {
        atomColumns = atoms.count() == 0 ? fields.count() : atomColumns;
        requireFields(
                fields.count() == atomColumns && (atomColumns == 5 || atomColumns == 8),
                "'id type x y z', with three image flags on every line or on none");
        int id = fields.integer(0, 1, Integer.MAX_VALUE, "An atom id");
        int atom = atoms.add(id, type(1), fields.vector(2));
        for (int axis = 0; axis < atomColumns - 5; axis++) {
            int image = fields.integer(5 + axis, -MAX_IMAGE, MAX_IMAGE, "An image flag");
            atoms.images()[3 * atom + axis] = box.isPeriodic(axis) && axis < box.dimension() ? image : 0;
        }
        Vec3 position = Vec3.at(atoms.positions(), atom);
        if (!box.holds(position) || box.fractions(position).norm() > MAX_IMAGE) {
            throw new WhirlException("Atom " + id + " lies outside the box");
        }
        box.admit(atoms.positions(), atoms.images(), atom);
    }

    private void indexIds() {
        byId = atoms.orderById();
        sortedIds = Arrays.stream(byId).map(atom -> atoms.ids()[atom]).toArray();
        for (int rank = 1; rank < sortedIds.length; rank++) {
            if (sortedIds[rank] == sortedIds[rank - 1]) {
                throw new WhirlException("The Atoms section that ends here has atom id " + sortedIds[rank] + " twice");
            }
        }
    }

    private void velocity() {
        requireFields(fields.count() == 4, "'id vx vy vz'");
        int id = fields.integer(0, 1, Integer.MAX_VALUE, "An atom id");
        int rank = id <= sortedIds.length && sortedIds[id - 1] == id ? id - 1 : Arrays.binarySearch(sortedIds, id);
        if (rank < 0 || hasVelocity.get(rank)) {
            throw new WhirlException(
                    "Atom " + id + (rank < 0 ? " is not in the Atoms section" : " has two velocities"));
        }
        hasVelocity.set(rank);
        fields.vector(1).store(atoms.velocities(), byId[rank]);
    }
}
