package org.whirlmd.differential;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The thermo output of one run, or one frame of a dump. */
record Table(String title, List<String> columns, List<double[]> rows) {
    /** All that a script has left in its folder: first the thermo output, then the dumps. */
    static List<Table> readAll(Path room) throws IOException {
        List<Table> tables = read(room.resolve("screen.txt"), "Step ", "Loop time");
        try (Stream<Path> files = Files.list(room)) {
            for (Path dump : files.filter(file -> file.toString().endsWith(".dump"))
                    .sorted()
                    .toList()) {
                tables.addAll(read(dump, "ITEM: ATOMS ", "ITEM:"));
            }
        }
        return tables;
    }

    private static List<Table> read(Path file, String head, String end) throws IOException {
        List<Table> tables = new ArrayList<>();
        boolean inside = false;
        for (String line : Files.readAllLines(file).stream().map(String::strip).toList()) {
            if (line.startsWith(head)) {
                String title = file.getFileName() + ", table " + (tables.size() + 1);
                tables.add(new Table(
                        title, List.of(line.replace("ITEM: ATOMS ", "").split(" +", -1)), new ArrayList<>()));
                inside = true;
            } else if (line.startsWith(end)) {
                inside = false;
            } else if (inside && !line.isEmpty() && Character.isDigit(line.charAt(0))) {
                tables.getLast()
                        .rows
                        .add(Arrays.stream(line.split(" +", -1))
                                .mapToDouble(Table::number)
                                .toArray());
            }
        }
        return tables;
    }

    private static double number(String word) {
        return word.endsWith("nan") || word.endsWith("inf") ? Double.NaN : Double.parseDouble(word);
    }

    /**
     * Describes the first number that is further from the expected one than the tolerance. That is relative to the
     * largest number in the column, or to the column's unit if they are all smaller, as sums that cancel are.
     */
    Optional<String> differenceFrom(Table expected, Sample sample, double tolerance, boolean withCounts) {
        if (!columns.equals(expected.columns) || rows.size() != expected.rows.size()) {
            return Optional.of("%s has %d rows of %s, not %d of %s"
                    .formatted(title, rows.size(), columns, expected.rows.size(), expected.columns));
        }
        double[] sizes = columns.stream()
                .mapToDouble(name -> sample.scale().sizeOf(sample.unitOf(name)))
                .toArray();
        expected.rows.forEach(row -> Arrays.setAll(sizes, at -> Math.max(sizes[at], Math.abs(row[at]))));
        for (int row = 0; row < rows.size(); row++) {
            double[] found = rows.get(row), wanted = expected.rows.get(row);
            for (int at = 0; at < sizes.length; at++) {
                double error = Math.abs(found[at] - wanted[at]) / sizes[at];
                if (!(error <= tolerance)
                        && (withCounts || !sample.unitOf(columns.get(at)).startsWith("count"))) {
                    return Optional.of("%s, %s %.0f: %s is %s, not %s (off by %.1e, tolerance %.1e)"
                            .formatted(
                                    title,
                                    columns.getFirst(),
                                    wanted[0],
                                    columns.get(at),
                                    found[at],
                                    wanted[at],
                                    error,
                                    tolerance));
                }
            }
        }
        return Optional.empty();
    }
}
