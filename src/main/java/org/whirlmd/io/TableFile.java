package org.whirlmd.io;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.whirlmd.model.PairTable;
import org.whirlmd.model.Spacing;
import org.whirlmd.model.TermTable;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;
import org.whirlmd.world.World;

/** Files of tables, which the styles {@code table} read and {@code pair_write} writes. */
public final class TableFile {
    private static final int MOST_NAMES = 30;

    /** Listed distances are rounded, so only a greater relative difference from their rule is suspect. */
    private static final double ROUNDING = 0.005;

    private TableFile() {}

    /** Reads the first section with this keyword, and converts energies and forces as {@link EamFile} does. */
    public static PairTable read(Path file, String keyword, Units units) {
        return read(file, keyword, units, _ -> {});
    }

    /** The same, with a receiver for warnings. */
    public static PairTable read(Path file, String keyword, Units units, Consumer<String> warnings) {
        return find(file, keyword, units, (in, name) -> pairSection(in, name, warnings));
    }

    /** The same for the table of a bonded term. */
    public static TermTable readTerms(Path file, String keyword, Units units) {
        return find(file, keyword, units, (in, name) -> {
            Header header = Header.read(in);
            if (header.spacing().isPresent()) {
                throw new WhirlException("Only a pair table can have the parameter "
                        + header.spacing().get());
            }
            double[][] columns = columns(in, header.count(), header.hasForces());
            double scale = header.inRadians() ? Math.toDegrees(1) : 1;
            return new TermTable(
                    name,
                    Arrays.stream(columns[0]).map(point -> point * scale).toArray(),
                    columns[1],
                    Arrays.stream(columns[2]).map(force -> force / scale).toArray(),
                    header.slopes(),
                    header.equilibrium());
        });
    }

    private static <T> T find(Path file, String keyword, Units units, BiFunction<PotentialReader, String, T> section) {
        return PotentialReader.read(file, units, in -> {
            // Only the wanted table has to be sound, so the others' counts are not trusted.
            List<String> others = new ArrayList<>();
            boolean named = false;
            while (in.hasMore()) {
                String name = in.word("keyword");
                in.endLine();
                boolean startsTable = in.hasMore() && in.lineHasKey("N");
                if (startsTable && name.equals(keyword)) {
                    return section.apply(in, keyword + " of " + file.getFileName());
                } else if (startsTable && others.size() < MOST_NAMES) {
                    others.add(name);
                }
                named |= name.equals(keyword);
            }
            throw new WhirlException(
                    named
                            ? "The parameters of the table '" + keyword + "' lack N, its number of points"
                            : "There is no table '" + keyword + "'; the file has: "
                                    + (others.isEmpty() ? "none" : String.join(", ", others)));
        });
    }

    /** Adds a section to a file, which is made if need be. */
    public static void append(Path file, PairTable table, String comment, Units units) {
        String unitsName = units.name().toLowerCase(Locale.ROOT);
        if (!(table.name() + " " + comment).matches("[^\\s#]+ [^\\r\\n]*")
                || table.name().contains(" ")) {
            throw new WhirlException("A table's keyword must be one word without #, unlike '" + table.name() + "'");
        }
        StringBuilder text = new StringBuilder();
        if (World.truth(() -> Files.isRegularFile(file))) {
            requireUnits(file, unitsName);
        } else {
            text.append("# UNITS: ").append(unitsName).append('\n');
        }
        text.append("# ")
                .append(comment)
                .append("\n\n")
                .append(table.name())
                .append("\nN ")
                .append(table.distances().length);
        table.spacing()
                .ifPresent(spacing -> text.append(' ')
                        .append(spacing)
                        .append(' ')
                        .append(table.inner())
                        .append(' ')
                        .append(table.outer()));
        if (!table.forceSlopes().isEmpty()) {
            text.append(" FPRIME ")
                    .append(table.forceSlopes().getFirst())
                    .append(' ')
                    .append(table.forceSlopes().getLast());
        }
        text.append("\n\n");
        CFormat number = new CFormat("%.15g");
        for (int index = 0; index < table.distances().length; index++) {
            text.append(index + 1);
            for (double[] column : List.of(table.distances(), table.energies(), table.forces())) {
                number.append(text.append(' '), column[index]);
            }
            text.append('\n');
        }
        try (TextFile out = TextFile.open(file, true)) {
            out.write(text);
        }
    }

    private static void requireUnits(Path file, String wanted) {
        try (LineReader lines = LineReader.open(file)) {
            String found = PotentialReader.unitsTag(Objects.requireNonNullElse(lines.next(), ""))
                    .orElse(wanted);
            if (!found.equals(wanted)) {
                throw new WhirlException(
                        "Cannot add a table in " + wanted + " units to " + file + ", which is in " + found + " units");
            }
        }
    }

    /** The distances, the energies and the forces. */
    private static double[][] columns(PotentialReader in, int count, boolean hasForces) {
        DoubleStream.Builder listed = DoubleStream.builder(),
                energies = DoubleStream.builder(),
                forces = DoubleStream.builder();
        in.skipCaption();
        for (int row = 0; row < count; row++) {
            if (!in.hasMore()) {
                throw new WhirlException("The file ends after " + row + " of the " + count + " points of the table");
            }
            in.word("index");
            listed.add(onLine(in, "distance"));
            energies.add(onLine(in, "energy") * in.energyUnit());
            if (hasForces) {
                forces.add(onLine(in, "force") * in.energyUnit());
            }
            in.endLine();
        }
        return new double[][] {
            listed.build().toArray(), energies.build().toArray(), forces.build().toArray()
        };
    }

    private static PairTable pairSection(PotentialReader in, String name, Consumer<String> warnings) {
        Header header = Header.read(in);
        int count = header.count();
        if (!header.hasForces() || header.inRadians()) {
            throw new WhirlException("Only a dihedral table can have the parameters NOF and RADIANS");
        }
        double[][] columns = columns(in, count, true);
        double[] listed = columns[0];
        double[] distances = header.spacing()
                .map(rule -> rule.distances(count, header.inner(), header.outer()))
                .orElse(listed);
        IntStream.range(0, count)
                .filter(row -> Math.abs(listed[row] - distances[row]) > ROUNDING * distances[row])
                .findFirst()
                .ifPresent(row -> header.spacing()
                        .ifPresent(rule -> warnings.accept(
                                "Point %s of the table %s is listed at %s, but its parameter %s puts it at %s"
                                        .formatted(row + 1, name, listed[row], rule, distances[row]))));
        boolean ruled = header.spacing().isPresent();
        return new PairTable(
                name,
                header.spacing(),
                ruled ? header.inner() : listed[0],
                ruled ? header.outer() : listed[count - 1],
                distances,
                columns[1],
                columns[2],
                header.slopes());
    }

    private static double onLine(PotentialReader in, String what) {
        if (!in.lineHasMore()) {
            throw new WhirlException("The line lacks its " + what);
        }
        return in.real(what);
    }

    private record Header(
            int count,
            Optional<Spacing> spacing,
            double inner,
            double outer,
            List<Double> slopes,
            OptionalDouble equilibrium,
            boolean hasForces,
            boolean inRadians) {
        static Header read(PotentialReader in) {
            int count = 0;
            Optional<Spacing> spacing = Optional.empty();
            double inner = 0, outer = 0;
            List<Double> slopes = List.of();
            OptionalDouble equilibrium = OptionalDouble.empty();
            boolean hasForces = true, inRadians = false;
            do {
                String word = in.word("table's parameters");
                switch (word) {
                    case "N" -> count = in.integer("number of points", 2, PairTable.MOST_POINTS);
                    case "R", "RSQ", "BITMAP" -> {
                        spacing = Optional.of(Spacing.valueOf(word));
                        inner = onLine(in, "inner distance");
                        outer = onLine(in, "outer distance");
                    }
                    case "NOF" -> hasForces = false;
                    case "DEGREES", "RADIANS" -> inRadians = word.equals("RADIANS");
                    case "EQ" -> equilibrium = OptionalDouble.of(onLine(in, "equilibrium"));
                    case "FPRIME", "FP" ->
                        slopes = List.of(
                                onLine(in, "inner slope") * in.energyUnit(),
                                onLine(in, "outer slope") * in.energyUnit());
                    default ->
                        throw new WhirlException(
                                "Expected the table parameter N, R, RSQ, BITMAP or FPRIME, or FP, EQ, NOF, DEGREES or RADIANS, not '"
                                        + word + "'");
                }
            } while (in.lineHasMore());
            if (count == 0) {
                throw new WhirlException("The table's parameters lack N, its number of points");
            }
            return new Header(count, spacing, inner, outer, slopes, equilibrium, hasForces, inRadians);
        }
    }
}
