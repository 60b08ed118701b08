package org.whirlmd.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import org.whirlmd.Simulation;
import org.whirlmd.cli.Jobs;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.io.LineReader;
import org.whirlmd.model.Units;

/** Runs scripts in double precision, on the back end that the property {@code whirl.test.backend} names. */
final class Scripts {
    private static final Backend BACKEND =
            Backend.valueOf(System.getProperty("whirl.test.backend", "host").toUpperCase(Locale.ROOT));

    /** Threads play this many processes. */
    private static final int PROCESSES = Integer.getInteger("whirl.test.processes", 1);

    private Scripts() {}

    /** Returns the lines on the screen. Messages call the script {@code test.in}. */
    static List<String> run(String script) {
        return run(script, Execution.defaults().withBackend(BACKEND).withPrecision(Precision.DOUBLE));
    }

    static List<String> run(String script, Execution execution) {
        StringBuilder screen = new StringBuilder();
        if (PROCESSES == 1) {
            run(script, execution, _ -> {}, screen);
        } else {
            Jobs.together(
                    PROCESSES,
                    world -> run(
                            script,
                            execution.withThreads(1),
                            simulation -> simulation.distribute(world),
                            world.rank() == 0 ? screen : new StringBuilder()));
        }
        return screen.toString().lines().toList();
    }

    private static void run(String script, Execution execution, Consumer<Simulation> prepare, StringBuilder screen) {
        try (Simulation simulation = new Simulation(Units.LJ, execution);
                Interpreter interpreter = new Interpreter(
                        simulation, new Log(screen::append, text -> {}, Log.Echo.NONE), Progress.NONE)) {
            prepare.accept(simulation);
            interpreter.run(new LineReader(new ByteArrayInputStream(script.getBytes(UTF_8)), "test.in"));
        }
    }

    static String resource(String name) {
        try (InputStream stream = Objects.requireNonNull(Scripts.class.getResourceAsStream(name), name)) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
