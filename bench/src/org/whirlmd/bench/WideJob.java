package org.whirlmd.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.model.Units;

/**
 * Runs one of {@link Wide}'s jobs as a program that uses the library would, with no launcher. Arguments: the threads, the
 * precision, the script, and then names and values of its variables.
 */
final class WideJob {
    private static final String LAST_RUN = "run\\s+\\$\\{steps}";

    private WideJob() {}

    public static void main(String[] arguments) throws IOException {
        Execution execution = Execution.defaults()
                .withThreads(Integer.parseInt(arguments[0]))
                .withPrecision(Precision.valueOf(arguments[1].toUpperCase(Locale.ROOT)));
        List<String> lines = Files.readAllLines(Path.of(arguments[2]));
        boolean endsInRun = lines.getLast().matches(LAST_RUN);
        try (Simulation simulation = new Simulation(Units.LJ, execution)) {
            simulation.setCommandOutput(IO::print);
            for (int at = 3; at < arguments.length; at += 2) {
                simulation.command("variable %s index \"%s\"".formatted(arguments[at], arguments[at + 1]));
            }
            simulation.command(String.join("\n", endsInRun ? lines.subList(0, lines.size() - 1) : lines));
            if (endsInRun) {
                simulation.run((long) simulation.evaluate("v_steps"));
            }
        }
    }
}
