package org.whirlmd.io;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Molecule;
import org.whirlmd.model.Require;
import org.whirlmd.model.SpecialBonds;
import org.whirlmd.model.SpecialNeighbors;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Terms;
import org.whirlmd.model.Topology;
import org.whirlmd.model.TypeLabels;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** Reads a LAMMPS molecule file in its text form: a title, counts, then sections. */
public final class MoleculeFile {
    /** Of atoms, and of each kind of bonded term. */
    public static final int MAX_COUNT = 1 << 22;

    private static final int SHORTEST_ROW = "1 0 0 0".length();

    /** Only commands that insert rigid bodies during a run, which Whirl lacks, would use these. */
    private static final Pattern BODY_PROPERTY = Pattern.compile("\\S+ mass|(\\S+ ){3}com|(\\S+ ){6}inertia");

    /**
     * How a file is read. The kinds are "atom", "bond", "angle", "dihedral" and "improper".
     *
     * @param offsets by kind, what is added to numeric types; none if absent
     * @param labels gives the type labels of a kind
     * @param scale multiplies the coordinates
     */
    public record Settings(Map<String, Integer> offsets, Function<String, TypeLabels> labels, double scale) {
        public static final Settings PLAIN = new Settings(Map.of(), _ -> new TypeLabels(0), 1);
    }

    private final Settings settings;
    private final DataLines lines;
    private final long fileBytes;
    private final Map<String, Integer> counts = new HashMap<>();
    private final Set<String> seen = new HashSet<>();
    private final Atoms atoms = new Atoms(AtomStyle.FULL);
    private final Topology topology = new Topology(AtomStyle.FULL);
    private final Map<Integer, int[]> specialCounts = new HashMap<>();
    private final Map<Integer, int[]> specialIds = new HashMap<>();

    private MoleculeFile(Settings settings, DataLines lines, long fileBytes) {
        this.fileBytes = fileBytes;
        this.settings = settings;
        this.lines = lines;
    }

    /** Reads a file whose types are numbers, as it stands. */
    public static Molecule read(Path file) {
        return read(file, Settings.PLAIN);
    }

    public static Molecule read(Path file, Settings settings) {
        Require.positive(settings.scale(), "The scale of a molecule");
        try (LineReader reader = LineReader.open(file)) {
            DataLines lines = new DataLines(reader);
            try {
                return new MoleculeFile(settings, lines, LineReader.mostBytes(file)).parse();
            } catch (WhirlException e) {
                throw reader.blame(lines.number(), e);
            }
        }
    }

    private Molecule parse() {
        if (lines.title().strip().startsWith("{")) {
            throw new WhirlException("Molecule files in JSON are not supported");
        }
        while (lines.advance() && !lines.fields.isWord(0)) {
            count(lines.fields);
        }
        if (count("atoms") == 0) {
            throw new WhirlException(
                    "The header ends with no count of 'atoms' (the first line is a title, and is skipped)");
        }
        atoms.extend(count("atoms"));
        for (int atom = 0; atom < atoms.count(); atom++) {
            atoms.set(atom, atom + 1, 1, Vec3.ZERO);
            atoms.molecules()[atom] = 1;
        }
        for (; lines.fields.count() > 0; lines.advance()) {
            section(lines.fields.textFrom(0));
        }
        List.of("Coords", "Types").forEach(this::requireSection);
        topology.all().stream()
                .filter(terms -> count(terms.kind().noun() + "s") > 0)
                .forEach(terms -> requireSection(terms.kind().title() + "s"));
        if (seen.contains("Special Bonds") || seen.contains("Special Bond Counts")) {
            checkSpecialBonds();
        }
        return new Molecule(atoms, topology);
    }

    private void count(Fields fields) {
        if (BODY_PROPERTY.matcher(fields.textFrom(0)).matches()) {
            return;
        }
        String keyword = fields.textFrom(1);
        if (!keyword.matches("atoms|bonds|angles|dihedrals|impropers|fragments")) {
            throw new WhirlException("Unknown or unsupported header line: '" + fields.textFrom(0) + "'");
        }
        if (counts.put(keyword, fields.integer(0, 0, MAX_COUNT, "The number of " + keyword)) != null) {
            throw new WhirlException("'" + keyword + "' appears twice");
        }
        if (count(keyword) > fileBytes / SHORTEST_ROW) {
            throw new WhirlException("This file cannot hold " + count(keyword) + " " + keyword);
        }
    }

    private int count(String keyword) {
        return counts.getOrDefault(keyword, 0);
    }

    private void requireSection(String name) {
        if (!seen.contains(name)) {
            throw new WhirlException("The molecule has no " + name + " section");
        }
    }

    private void section(String name) {
        lines.requireNewSection(seen);
        switch (name) {
            case "Coords" ->
                atomRows(name, 3, (fields, atom) -> scaled(fields.vector(1)).store(atoms.positions(), atom));
            case "Types" ->
                atomRows(name, 1, (fields, atom) -> atoms.types()[atom] = type(fields, "atom", AtomSystem.MAX_TYPES));
            case "Charges" -> atomRows(name, 1, (fields, atom) -> atoms.charges()[atom] = fields.real(1));
            case "Molecules" ->
                atomRows(
                        name,
                        1,
                        (fields, atom) ->
                                atoms.molecules()[atom] = fields.integer(1, 1, Integer.MAX_VALUE, "A molecule id"));
            case "Bonds", "Angles", "Dihedrals", "Impropers" ->
                terms(name, TermKind.starting(name).orElseThrow());
            case "Special Bond Counts" ->
                atomRows(name, SpecialBonds.SHELLS, (fields, atom) -> specialCounts.put(atom, integers(fields)));
            case "Special Bonds" -> atomRows(name, (fields, atom) -> specialIds.put(atom, integers(fields)));
            // Only fix bond/react uses them.
            case "Fragments" -> lines.rows(name, count("fragments"), (_, _) -> {});
            // These atom styles have no such values for each atom, and clusters for constraints follow from the bonds.
            case "Masses", "Diameters", "Dipoles", "Shake Flags", "Shake Atoms", "Shake Bond Types" ->
                atomRows(name, (_, _) -> {});
            default -> throw new WhirlException("Unknown or unsupported section '" + name + "'");
        }
    }

    private Vec3 scaled(Vec3 given) {
        Vec3 position = given.times(settings.scale());
        Require.finite(position.norm(), "An atom's distance from the origin");
        return position;
    }

    private void atomRows(String section, int values, DataLines.Row reader) {
        atomRows(section, (fields, atom) -> {
            fields.require(
                    fields.count() == 1 + values, "an atom id and " + (values == 1 ? "a value" : values + " values"));
            reader.read(fields, atom);
        });
    }

    /** Gives each line to the reader with the index of the atom that it begins with. */
    private void atomRows(String section, DataLines.Row reader) {
        boolean[] given = new boolean[atoms.count()];
        lines.rows(section, given.length, (fields, _) -> {
            int atom = fields.integer(0, 1, given.length, "An atom id") - 1;
            if (given[atom]) {
                throw new WhirlException("The " + section + " section has atom " + (atom + 1) + " twice");
            }
            given[atom] = true;
            reader.read(fields, atom);
        });
    }

    private void terms(String section, TermKind kind) {
        Terms terms = topology.define(kind, Terms.MAX_TYPES);
        int count = count(kind.noun() + "s");
        terms.extend(count);
        lines.rows(section, count, (fields, term) -> {
            DataTerms.readAtoms(fields, terms, term, id -> Require.between(id, 1, atoms.count(), "An atom id"));
            terms.types()[term] = type(fields, kind.noun(), Terms.MAX_TYPES);
        });
    }

    private int type(Fields fields, String kind, int most) {
        if (!fields.isNumeric(1)) {
            return settings.labels().apply(kind).requireType(fields.text(1));
        }
        int offset = settings.offsets().getOrDefault(kind, 0);
        return fields.integer(1, 1, most - offset, "The " + kind + " type") + offset;
    }

    private int[] integers(Fields fields) {
        return IntStream.range(1, fields.count())
                .map(field -> fields.integer(field, 0, atoms.count(), "A count or id of atoms"))
                .toArray();
    }

    /** Special neighbours always follow from the bonds, so a file that lists others would be misread. */
    private void checkSpecialBonds() {
        List.of("Special Bond Counts", "Special Bonds").forEach(this::requireSection);
        SpecialNeighbors neighbors = new SpecialNeighbors(atoms, topology.of(TermKind.BOND));
        for (int atom = 0; atom < atoms.count(); atom++) {
            int[] ids = specialIds.getOrDefault(atom, new int[0]);
            int[] sizes = specialCounts.getOrDefault(atom, new int[SpecialBonds.SHELLS]);
            boolean same = ids.length == IntStream.of(sizes).sum();
            int start = 0;
            for (int shell = 0; same && shell < sizes.length; shell++) {
                int[] listed =
                        Arrays.stream(ids, start, start + sizes[shell]).sorted().toArray();
                int[] derived = IntStream.of(neighbors.of(atom, shell + 1))
                        .map(other -> other + 1)
                        .sorted()
                        .toArray();
                same = Arrays.equals(listed, derived);
                start += sizes[shell];
            }
            if (!same) {
                throw new WhirlException("The special neighbours of atom " + (atom + 1)
                        + " differ from those that the bonds give, which is not supported");
            }
        }
    }
}
