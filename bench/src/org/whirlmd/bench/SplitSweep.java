package org.whirlmd.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.RunReport;

/** Rates against the split. Arguments: the CSV file, the threads, the seconds for each rate, the splits, the sizes. */
final class SplitSweep {
    private static final int REPEATS = 3, LEAST_STEPS = 50;

    private SplitSweep() {}

    public static void main(String[] arguments) throws IOException {
        Execution execution = Execution.defaults().withThreads(Integer.parseInt(arguments[1]));
        double seconds = Double.parseDouble(arguments[2]);
        Table table = new Table("Split");
        for (String size : Arrays.copyOfRange(arguments, 4, arguments.length)) {
            String column = size + " atoms";
            try (Simulation simulation = Liquid.crystal(Integer.parseInt(size), execution.withDynamicSplit())) {
                simulation.run(Liquid.MELTING_STEPS);
                RunReport dynamic = median(simulation, execution.withDynamicSplit(), seconds);
                table.put(Chart.MARKED, column, rate(dynamic));
                table.put(Chart.MARKED_AT, column, dynamic.meanSplit());
                table.put(
                        "device alone",
                        column,
                        rate(median(simulation, execution.withBackend(Backend.DEVICE), seconds)));
                table.put("host alone", column, rate(median(simulation, execution.withBackend(Backend.HOST), seconds)));
                for (String split : arguments[3].split(",", -1)) {
                    table.put(
                            split,
                            column,
                            rate(median(simulation, execution.withSplit(Double.parseDouble(split)), seconds)));
                }
            }
        }
        table.publish(Path.of(arguments[0]));
    }

    /** The median of several runs that together take about this long, after one that warms the code up. */
    static RunReport median(Simulation simulation, Execution execution, double seconds) {
        simulation.setExecution(execution);
        RunReport warm = simulation.run(LEAST_STEPS);
        long steps = Math.max(LEAST_STEPS, (long) (seconds / REPEATS * warm.steps() / warm.loopSeconds()));
        List<RunReport> reports = Stream.generate(() -> simulation.run(steps))
                .limit(REPEATS)
                .sorted(Comparator.comparingDouble(RunReport::loopSeconds))
                .toList();
        return reports.get(REPEATS / 2);
    }

    static double rate(RunReport report) {
        return report.steps() * (report.atoms() / 1e6) / report.loopSeconds();
    }
}
