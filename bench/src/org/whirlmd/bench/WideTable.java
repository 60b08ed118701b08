package org.whirlmd.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** {@link Wide}'s table: a row for each job and size, with the worst first. A later result replaces an earlier one. */
final class WideTable {
    private static final double WRONG_SIDE = 1.2;

    private record Row(Map<String, WideResult> byRunner) {
        Stream<WideResult> of(String... runners) {
            return Stream.of(runners).filter(byRunner::containsKey).map(byRunner::get);
        }

        /** The least among these runners, or NaN if none ran. */
        double seconds(String... runners) {
            return of(runners).mapToDouble(WideResult::seconds).min().orElse(Double.NaN);
        }

        double lammps() {
            return seconds("lammps", "serial");
        }

        /** What the side that auto took costs, or if it changed sides what it did, in units of the faster side. */
        double choice() {
            return of("auto")
                    .mapToDouble(auto -> seconds(auto.where().equals(WideResult.BOTH) ? "auto" : auto.where())
                            / seconds("host", "device"))
                    .findAny()
                    .orElse(Double.NaN);
        }

        double worst() {
            return DoubleStream.of(seconds("host") / lammps(), seconds("api") / lammps(), choice())
                    .filter(ratio -> !Double.isNaN(ratio))
                    .max()
                    .orElse(0);
        }

        Optional<WideResult> reference() {
            return of("lammps", "host", "device", "api", "auto")
                    .filter(WideResult::finished)
                    .findFirst();
        }

        List<String> faults() {
            List<String> faults = new ArrayList<>();
            of("lammps", "host", "api", "device", "auto").forEach(result -> {
                if (!result.finished()) {
                    faults.add(result.runner() + " did not finish");
                } else if (!result.agreesWith(reference().orElseThrow())) {
                    faults.add(result.runner() + " DISAGREES");
                }
            });
            if (choice() > WRONG_SIDE) {
                faults.add("auto chose the slower side");
            }
            return faults;
        }
    }

    private final Map<String, Row> rows = new LinkedHashMap<>();

    void add(WideResult result) {
        rows.computeIfAbsent(result.job() + " " + result.size(), _ -> new Row(new LinkedHashMap<>()))
                .byRunner
                .put(result.runner(), result);
    }

    /** NaN if there is no such result. */
    double seconds(String job, int size, String runner) {
        return rows.getOrDefault(job + " " + size, new Row(Map.of())).seconds(runner);
    }

    boolean hasFaults() {
        return rows.values().stream().anyMatch(row -> !row.faults().isEmpty());
    }

    void print() {
        boolean gpu = rows.values().stream().anyMatch(row -> row.byRunner.containsKey("device"));
        IO.println("Seconds for the whole process, and ratios of them:");
        IO.println("| Job | Atoms | LAMMPS | Host | API | Host / LAMMPS | API / LAMMPS |"
                + (gpu ? " Device | Auto | Auto chose | Chosen / faster |" : "") + " Faults |");
        IO.println("|---".repeat(gpu ? 12 : 8) + "|");
        rows.values().stream()
                .sorted(Comparator.comparingDouble(Row::worst).reversed())
                .forEach(row -> IO.println("| " + String.join(" | ", cells(row, gpu)) + " |"));
    }

    private static List<String> cells(Row row, boolean gpu) {
        WideResult any = row.byRunner.values().iterator().next();
        double atoms = row.reference().map(WideResult::atoms).orElse((double) any.size());
        double lammps = row.lammps(), host = row.seconds("host"), api = row.seconds("api");
        List<String> cells = new ArrayList<>(List.of(any.job(), String.format(Locale.ROOT, "%,.0f", atoms)));
        DoubleStream.of(lammps, host, api, host / lammps, api / lammps).forEach(value -> cells.add(text(value)));
        if (gpu) {
            String side = row.of("auto").map(WideResult::where).findAny().orElse("");
            cells.addAll(List.of(text(row.seconds("device")), text(row.seconds("auto")), side, text(row.choice())));
        }
        cells.add(String.join(", ", row.faults()));
        return cells;
    }

    private static String text(double value) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, "%.2f", value) : "";
    }
}
