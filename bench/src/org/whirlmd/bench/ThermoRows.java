package org.whirlmd.bench;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The first and the last row of each thermo table in a log. */
final class ThermoRows {
    /** Of a column's largest value in the table, or of 1 if that is less. */
    private static final double TOLERANCE = 1e-5;

    /** How many times the range of LAMMPS's own values under other seeds a value may lie from their mean. */
    private static final double RANGES = 3;

    private record Table(List<String> headings, List<double[]> rows, boolean minimizes) {
        double value(int row, int column) {
            return (row == 0 ? rows.getFirst() : rows.getLast())[column];
        }
    }

    private final List<Table> tables = new ArrayList<>();

    ThermoRows(List<String> log) {
        List<String> headings = List.of();
        List<double[]> rows = new ArrayList<>();
        for (int at = 1; at < log.size(); at++) {
            List<String> words = List.of(log.get(at).strip().split("\\s+", -1));
            if (log.get(at - 1).startsWith("Per MPI rank memory")) {
                headings = words;
                rows = new ArrayList<>();
            } else if (log.get(at).startsWith("Loop time") && !rows.isEmpty()) {
                tables.add(new Table(
                        headings,
                        rows,
                        log.stream().skip(at).limit(6).anyMatch(line -> line.startsWith("Minimization stats"))));
                rows = new ArrayList<>();
            } else if (words.size() == headings.size()
                    && words.stream().allMatch(word -> word.matches("-?[\\d.]+(e[-+]\\d+)?"))) {
                rows.add(words.stream().mapToDouble(Double::parseDouble).toArray());
            }
        }
    }

    boolean isEmpty() {
        return tables.isEmpty();
    }

    /** The first value that the samples, which differ in their seeds, do not allow. */
    Optional<String> difference(List<ThermoRows> samples, Pattern skipped) {
        if (samples.stream().anyMatch(sample -> sample.tables.size() != tables.size())) {
            return Optional.of(tables.size() + " tables against "
                    + samples.getFirst().tables.size());
        }
        for (int run = 0; run < tables.size(); run++) {
            int index = run;
            Table own = tables.get(run);
            List<Table> others =
                    samples.stream().map(sample -> sample.tables.get(index)).toList();
            if (!own.headings.equals(others.getFirst().headings)) {
                return Optional.of(own.headings + " against " + others.getFirst().headings);
            }
            for (int cell = 0, width = own.headings.size(); cell < 2 * width; cell++) {
                int row = cell / width, column = cell % width;
                String heading = own.headings.get(column);
                DoubleSummaryStatistics theirs = others.stream()
                        .mapToDouble(table -> table.value(row, column))
                        .summaryStatistics();
                double scale = Stream.of(0, 1)
                        .mapToDouble(end -> Math.abs(others.getFirst().value(end, column)))
                        .reduce(1, Math::max);
                double allowed = TOLERANCE * scale + RANGES * (theirs.getMax() - theirs.getMin());
                if (!skipped.matcher(heading).matches()
                        && !(Math.abs(own.value(row, column) - theirs.getAverage()) <= allowed)) {
                    return Optional.of("%s in the %s row of %s %d: %s against %s"
                            .formatted(
                                    heading,
                                    row == 0 ? "first" : "last",
                                    own.minimizes ? "minimisation" : "run",
                                    run + 1,
                                    own.value(row, column),
                                    theirs.getAverage()));
                }
            }
        }
        return Optional.empty();
    }
}
