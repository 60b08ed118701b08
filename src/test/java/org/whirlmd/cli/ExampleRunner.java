package org.whirlmd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.model.Units;
import org.whirlmd.script.Interpreter;
import org.whirlmd.script.Log;
import org.whirlmd.script.Progress;

/** Runs the examples for {@link ManualExamplesTest}, in a process of its own so that their files go to its working folder. */
public final class ExampleRunner {
    /** Where runs are cut off. */
    static final int STEPS = 20;

    /** The last line of an example that has succeeded. */
    static final String DONE = "The example is done";

    private ExampleRunner() {}

    /** Each argument is a class, a script, or the options of bin/whirl. The output of the n-th goes to the file n.out. */
    public static void main(String[] examples) throws IOException {
        for (int index = 0; index < examples.length; index++) {
            try (PrintStream output = new PrintStream(Files.newOutputStream(Path.of(index + ".out")), false, UTF_8)) {
                System.setOut(output);
                try {
                    run(examples[index], output);
                    output.print("\n" + DONE);
                } catch (ReflectiveOperationException | RuntimeException failure) {
                    failure.printStackTrace(output);
                }
            }
        }
    }

    /** A simulation on which a fixture's script has run. */
    public static Simulation given(String fixture) {
        Simulation simulation = new Simulation(Units.LJ);
        simulation.command("include " + fixture + ".in");
        return simulation;
    }

    private static void run(String example, PrintStream output) throws ReflectiveOperationException {
        if (example.startsWith("-")) {
            int status = new Main(InputStream.nullInputStream(), output, output, false).run(example.split(" +", -1));
            if (status != 0) {
                throw new IllegalStateException("Exit code " + status);
            }
        } else if (example.endsWith(".in")) {
            runScript(Path.of(example), output);
        } else {
            // Only the library's example reads its arguments.
            String[] arguments = {"host", Integer.toString(STEPS)};
            Class.forName(example).getMethod("main", String[].class).invoke(null, (Object) arguments);
        }
    }

    private static void runScript(Path script, PrintStream output) {
        try (Simulation simulation = new Simulation(Units.LJ);
                Interpreter interpreter =
                        new Interpreter(simulation, new Log(output::print, _ -> {}, Log.Echo.NONE), Progress.NONE)) {
            simulation.addObserver(Observer.every(STEPS, now -> {
                if (now.step() > 0) {
                    now.stop();
                }
            }));
            interpreter.defineVariable("cells", List.of("3"));
            int status = interpreter.run(script);
            if (status != 0) {
                throw new IllegalStateException("Exit code " + status);
            }
        }
    }
}
