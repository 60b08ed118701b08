package org.whirlmd.bench;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Rates in million atoms, or atom-steps, per second, with rows and columns in the order of their first entry. */
final class Table {
    private final String corner;
    private final Set<String> columns = new LinkedHashSet<>();
    private final Map<String, Map<String, String>> rows = new LinkedHashMap<>();

    Table(String corner) {
        this.corner = corner;
    }

    void put(String row, String column, double value) {
        columns.add(column);
        rows.computeIfAbsent(row, _ -> new LinkedHashMap<>())
                .put(
                        column,
                        BigDecimal.valueOf(value)
                                .round(new MathContext(4))
                                .stripTrailingZeros()
                                .toPlainString());
    }

    /** Prints the table as Markdown, and saves it as CSV. */
    void publish(Path csv) throws IOException {
        List<List<String>> lines = new ArrayList<>();
        lines.add(Stream.concat(Stream.of(corner), columns.stream()).toList());
        rows.forEach((row, cells) ->
                lines.add(Stream.concat(Stream.of(row), columns.stream().map(column -> cells.getOrDefault(column, "")))
                        .toList()));
        Files.write(csv, lines.stream().map(cells -> String.join(",", cells)).toList());
        lines.add(1, lines.getFirst().stream().map(_ -> "---").toList());
        IO.println("Million atoms per second:");
        lines.forEach(cells -> IO.println("| " + String.join(" | ", cells) + " |"));
    }
}
