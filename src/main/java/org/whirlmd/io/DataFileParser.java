package org.whirlmd.io;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.Box;
import org.whirlmd.model.Orientation;
import org.whirlmd.model.PairParameters;
import org.whirlmd.model.PairParameters.Coefficients;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Topology;
import org.whirlmd.model.Transfer;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** One pass over a data file: a title, header lines, then sections. */
final class DataFileParser {
    private static final int MAX_IMAGE = 1 << 30;

    /** Programs that write 2-D systems may miss the plane by this much. */
    private static final double ROUNDING_OF_Z = 1e-12;

    private final DataReader settings;
    private final DataLines lines;
    private final String title;
    private final DataHeader header;
    private final DataTypes types;
    private final Box box;
    private final @Nullable Orientation orientation;
    private final Atoms atoms;
    private final Topology topology;
    private final List<DataTerms> bonded;
    private final String layout;
    private final int plainFields;
    private final Map<Integer, Double> masses = new HashMap<>();
    private final Map<List<Integer>, Coefficients> pairs = new LinkedHashMap<>();
    private final Set<String> seen = new HashSet<>();
    private String pairStyle = "";
    private AtomFinder finder;
    private int atomFields;

    /** Reads the header. */
    DataFileParser(DataReader settings, DataLines lines, long fileBytes) {
        this.settings = settings;
        this.lines = lines;
        title = lines.title();
        atoms = new Atoms(settings.style, lines.ranks);
        finder = new AtomFinder(atoms);
        String columns = columns(settings.style);
        layout = "'" + columns + "', with three image flags on every line or on none";
        plainFields = columns.split(" ", -1).length;
        header = new DataHeader(fileBytes, settings.style, lines.ranks);
        while (lines.advance() && !lines.fields.isWord(0)) {
            header.read(lines.fields);
        }
        if (header.types == 0) {
            throw new WhirlException(
                    "The header ends with no count of 'atom types' (the first line is a title, and is skipped)");
        }
        types = DataTypes.ofAtoms(header.types, settings);
        topology = new Topology(settings.style);
        settings.extraTermTypes.forEach(settings.style::requireTypes);
        bonded = Stream.of(TermKind.values())
                .filter(settings.style::has)
                .map(kind -> new DataTerms(kind, header, settings, lines, topology))
                .toList();
        box = header.box(settings);
        orientation = header.orientation().orElse(null);
    }

    private static String columns(AtomStyle style) {
        return "id " + (style.hasMolecules() ? "mol " : "") + "type " + (style.hasCharges() ? "q " : "") + "x y z";
    }

    DataFile parse() {
        for (; lines.fields.count() > 0; lines.advance()) {
            section(lines.fields.textFrom(0));
        }
        if (atoms.total() < header.atoms) {
            throw new WhirlException("The header counts " + header.atoms + " atoms, but there is no Atoms section");
        }
        bonded.forEach(DataTerms::requireComplete);
        PairParameters listed = new PairParameters(pairStyle, Map.of(), List.copyOf(pairs.values()));
        return new DataFile(
                title,
                box,
                header.orientation(),
                types.count(),
                atoms,
                Map.copyOf(masses),
                types.labels(),
                listed,
                topology,
                lines.sourceLines());
    }

    private void section(String name) {
        lines.requireNewSection(seen);
        if (settings.target != null
                && name.endsWith(" Labels")
                && !seen.stream().allMatch(other -> other.endsWith(" Labels"))) {
            throw new WhirlException("In an added file, the type labels must be the first sections");
        }
        switch (name) {
            case "Atom Type Labels" -> rows(name, header.types, types::define);
            case "Masses" -> rows(name, header.types, this::mass);
            case "Pair Coeffs" -> pairs(name, header.types, 1);
            case "PairIJ Coeffs" -> pairs(name, header.types * (header.types + 1) / 2, 2);
            case "Atoms" -> atoms();
            case "Velocities" -> velocities();
            default -> {
                for (DataTerms terms : bonded) {
                    if (terms.read(name, this::find)) {
                        return;
                    }
                }
                throw new WhirlException(
                        "Unknown or unsupported section '" + name + "' for atom style " + settings.style.spelling());
            }
        }
    }

    private void rows(String section, int count, Consumer<Fields> reader) {
        lines.rows(section, count, (fields, _) -> reader.accept(fields));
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
                    && Character.isLetter(fields.text(typeFields).charAt(0));
            List<Double> values = IntStream.range(typeFields + (named ? 1 : 0), fields.count())
                    .mapToObj(fields::real)
                    .toList();
            Coefficients given = new Coefficients(low, high, named ? fields.text(typeFields) : "", values);
            lines.noteCoefficients(given);
            if (pairs.put(List.of(low, high, typeFields), given) != null) {
                throw new WhirlException("Atom types " + low + " " + high + " have two sets of coefficients");
            }
        });
    }

    private void atoms() {
        String style = lines.fields.comment();
        String named = style.replaceFirst("\\W.*", "");
        if (named.matches("dipole|ellipsoid|hybrid|sphere")
                || Stream.of(AtomStyle.values())
                        .anyMatch(other -> other.spelling().equals(named)
                                && !columns(other).equals(columns(settings.style)))) {
            throw new WhirlException(
                    "The Atoms section has style '" + style + "', but the atom style is " + settings.style.spelling());
        }
        atomFields = header.atoms > 0 ? lines.peekFields() : 0;
        lines.share("Atoms", header.atoms, atoms::extend, this::atom).finish();
        atoms.recount();
        finder = new AtomFinder(atoms);
        int repeated = finder.repeatedId();
        if (repeated != 0) {
            throw new WhirlException("The Atoms section that ends here has atom id " + repeated + " twice");
        }
    }

    private void atom(Fields fields, int atom) {
        fields.require(
                fields.count() == atomFields && (atomFields == plainFields || atomFields == plainFields + 3), layout);
        int id = fields.integer(0, 1, Integer.MAX_VALUE, "An atom id");
        Vec3 given = fields.vector(plainFields - 3);
        Vec3 position = orientation == null ? given.plus(settings.shift) : orientation.toBox(given, box);
        if (box.dimension() == 2 && Math.abs(position.z()) < ROUNDING_OF_Z) {
            position = position.with(2, 0);
        }
        if (!box.holds(position) || !(box.fractions(position).norm() < MAX_IMAGE - 1)) {
            throw new WhirlException("Atom " + id + " lies outside the box");
        }
        boolean molecular = settings.style.hasMolecules();
        atoms.set(atom, id, types.of(fields, molecular ? 2 : 1), position);
        if (molecular) {
            atoms.molecules()[atom] = fields.integer(1, 0, Integer.MAX_VALUE, "A molecule id");
        }
        if (settings.style.hasCharges()) {
            atoms.charges()[atom] = fields.real(plainFields - 4);
        }
        for (int axis = 0; axis < atomFields - plainFields; axis++) {
            int image = fields.integer(plainFields + axis, -MAX_IMAGE, MAX_IMAGE, "An image flag");
            atoms.images()[3 * atom + axis] = box.isPeriodic(axis) && axis < box.dimension() ? image : 0;
        }
        box.admit(atoms.positions(), atoms.images(), atom);
    }

    private void velocities() {
        if (!seen.contains("Atoms")) {
            throw new WhirlException("The Velocities section must follow the Atoms section");
        }
        // Each process gets as many rows as it has atoms.
        int[] ids = new int[atoms.count()];
        double[] given = new double[3 * ids.length];
        DataRows rows = lines.share("Velocities", atoms.total(), _ -> {}, (fields, row) -> {
            fields.require(fields.count() == 4, "'id vx vy vz'");
            ids[row] = fields.integer(0, 1, Integer.MAX_VALUE, "An atom id");
            (orientation == null ? fields.vector(1) : orientation.toBox(fields.vector(1))).store(given, row);
        });
        int[] places = find(rows, ids, 1);
        Transfer home = new Transfer(lines.ranks, places.length, row -> atoms.homeOf(places[row]));
        int[] owners = home.send(places, 1);
        double[] arrived = home.send(given, 3);
        boolean[] set = new boolean[atoms.count()];
        long twice = Long.MAX_VALUE;
        for (int row = 0, first = atoms.firstPlace(); row < owners.length; row++) {
            int atom = owners[row] - first;
            twice = set[atom] ? Math.min(twice, atoms.ids()[atom]) : twice;
            set[atom] = true;
            Vec3.at(arrived, row).store(atoms.velocities(), atom);
        }
        twice = lines.ranks.min(twice);
        if (twice != Long.MAX_VALUE) {
            throw new WhirlException("The section that ends here gives atom " + twice + " two velocities");
        }
    }

    /** Finishes rows that name so many atoms each, and returns their places. Ids that were not read are 0. */
    private int[] find(DataRows rows, int[] ids, int width) {
        int[] places = finder.placesOf(ids);
        IntStream.range(0, ids.length)
                .filter(at -> places[at] < 0 && ids[at] != 0)
                .findFirst()
                .ifPresent(at -> rows.refuse(
                        at / width,
                        "Atom " + ids[at] + (seen.contains("Atoms") ? " is not in" : " is named before")
                                + " the Atoms section"));
        rows.finish();
        return places;
    }
}
