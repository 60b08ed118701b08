package org.whirlmd.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.whirlmd.Simulation;

/** Runs {@link Stages} on the back ends that exist. Arguments: the CSV file to write, then JMH's own. */
final class StageTable {
    private StageTable() {}

    public static void main(String[] arguments) throws CommandLineOptionException, RunnerException, IOException {
        Path csv = Path.of(arguments[0]);
        ChainedOptionsBuilder options = new OptionsBuilder()
                .parent(new CommandLineOptions(Arrays.copyOfRange(arguments, 1, arguments.length)))
                .shouldFailOnError(true)
                .output(csv.resolveSibling("jmh.log").toString());
        Simulation.whyNoDevices().ifPresent(reason -> {
            IO.println("Host rows only: " + reason);
            options.param("backend", "HOST").exclude("listPacking");
        });
        IO.println("JMH writes its progress to " + csv.resolveSibling("jmh.log"));
        Table table = new Table("Stage");
        for (RunResult result : new Runner(options.build()).run()) {
            BenchmarkParams trial = result.getParams();
            Map<String, ?> counters = result.getSecondaryResults();
            double seconds = counters.isEmpty()
                    ? result.getPrimaryResult().getScore() / 1e6
                    : counter(result, "packingSeconds") / counter(result, "packings");
            // The host has no device to pack for.
            if (seconds > 0) {
                String stage = trial.getBenchmark().replaceFirst(".*\\.", "").replaceAll("([A-Z])", " $1");
                String row = String.join(" ", stage, trial.getParam("atoms"), trial.getParam("precision"));
                table.put(
                        row.toLowerCase(Locale.ROOT),
                        trial.getParam("backend").toLowerCase(Locale.ROOT),
                        Integer.parseInt(trial.getParam("atoms")) / seconds / 1e6);
            }
        }
        table.publish(csv);
    }

    private static double counter(RunResult result, String name) {
        return result.getSecondaryResults().get(name).getScore();
    }
}
