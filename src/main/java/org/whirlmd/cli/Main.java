package org.whirlmd.cli;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.whirlmd.Simulation;
import org.whirlmd.distributed.comm.Launch;
import org.whirlmd.execution.DeviceInfo;
import org.whirlmd.execution.Execution;
import org.whirlmd.io.FileErrors;
import org.whirlmd.io.LineReader;
import org.whirlmd.io.TextFile;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;
import org.whirlmd.script.Interpreter;
import org.whirlmd.script.Log;
import org.whirlmd.script.Progress;
import org.whirlmd.script.ScriptRefusal;
import picocli.CommandLine;

/** The {@code whirl} command. */
public final class Main {
    private static final int FAILED = 1;
    private static final int BAD_USAGE = 2;

    private final Options options = new Options();
    private final InputStream in;
    private final TextFile out;
    private final PrintStream err;
    private final boolean terminal;

    Main(InputStream in, OutputStream out, PrintStream err, boolean terminal) {
        this.in = in;
        this.out = new TextFile(out, "standard output");
        this.err = err;
        this.terminal = terminal;
    }

    @SuppressWarnings("SystemConsoleNull") // Since JDK 25 there is again no console without a terminal.
    public static void main(String[] args) {
        System.setProperty("java.awt.headless", "true");
        Console console = System.console();
        refuseSeveralProcesses();
        // System.out would swallow a failed write.
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        System.exit(new Main(System.in, out, System.err, console != null && console.isTerminal()).run(args));
    }

    /** Each process would run the whole script, and write over the files of the others. */
    private static void refuseSeveralProcesses() {
        Launch launch = Launch.of(System.getenv());
        if (launch.alone()) {
            return;
        }
        if (launch.rank() == 0) {
            System.err.println(errorLine("Whirl cannot run a script on several processes yet. Start it without mpiexec"
                    + " or srun: one process uses all cores. For independent jobs, set WHIRL_MPI_LIBRARY=none"));
        }
        // If another process failed first, the launcher might end the first one before it has spoken.
        System.exit(launch.rank() == 0 ? FAILED : 0);
    }

    /** Returns the exit code. */
    int run(String... args) {
        CommandLine parser = new CommandLine(options)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setPosixClusteredShortOptionsAllowed(false)
                .setOverwrittenOptionsAllowed(true)
                .setExpandAtFiles(false)
                .setSeparator("=");
        try {
            parser.parseArgs(args);
            if (options.help) {
                out.write(parser.setSeparator(" ").getUsageMessage());
            } else if (options.version) {
                out.write(version() + "\n");
            } else if (options.devices) {
                listDevices();
            } else if (options.doctor) {
                out.write(version() + "\n" + new Doctor(System.getenv()).examine());
            } else {
                return runScript(List.of(args));
            }
            return 0;
        } catch (CommandLine.ParameterException e) {
            err.println(errorLine(e) + " (whirl -h lists the options)");
            return BAD_USAGE;
        } catch (WhirlException | InvalidPathException e) {
            err.println(errorLine(e));
            return FAILED;
        }
    }

    private void listDevices() {
        for (DeviceInfo device : Simulation.devices()) {
            out.write(describe(device) + "\n");
        }
        Simulation.whyNoDevices().ifPresent(reason -> out.write("No devices: " + reason + "\n"));
    }

    static String describe(DeviceInfo device) {
        return device.index() + ": " + device.name() + " (" + device.driver() + ", " + (device.gpu() ? "GPU" : "CPU")
                + ", " + (device.memoryBytes() >> 20) + " MiB)";
    }

    private int runScript(List<String> arguments) {
        Execution execution = options.execution();
        if (options.input != null && !Files.isReadable(options.input)) {
            // Fails now, since a mistyped name must not cost the previous log.
            LineReader.open(options.input).close();
        }
        try (TextFile logFile = open(options.check ? "none" : options.log);
                TextFile screenFile = open(Objects.requireNonNullElse(options.screen, "none"));
                Report report = openReport(arguments)) {
            TerminalProgress bar = terminal && options.screen == null ? new TerminalProgress(out) : null;
            Consumer<String> screen =
                    bar != null ? bar::print : options.screen == null ? out::write : screenFile::write;
            try (Log log = new Log(
                    report == null ? screen : ((Consumer<String>) report::hear).andThen(screen),
                    logFile::write,
                    options.echo)) {
                int status = runScript(execution, log, bar != null ? bar : Progress.NONE, report);
                if (report != null) {
                    report.setExitCode(status);
                }
                return status;
            }
        }
    }

    /** Opens the file now, so that a bad name costs no run. */
    private @Nullable Report openReport(List<String> arguments) {
        return options.report == null || options.check
                ? null
                : new Report(open(options.report.toString()), options.input, arguments);
    }

    private int runScript(Execution execution, Log log, Progress progress, @Nullable Report report) {
        long start = System.nanoTime();
        log.line(version());
        if (terminal && options.input == null) {
            log.screen().accept("Reading commands from the terminal; end with Ctrl-D, or see whirl -h\n");
        }
        int status;
        try (Simulation simulation = new Simulation(Units.LJ, execution);
                Interpreter interpreter = new Interpreter(simulation, log, progress)) {
            options.variables.forEach(interpreter::defineVariable);
            if (report != null) {
                interpreter.keep(report.journal());
            }
            if (options.noShell) {
                interpreter.forbidShell();
            }
            if (options.skipRuns) {
                interpreter.skipRuns();
            }
            options.commands().forEach(interpreter::command);
            if (options.check) {
                check(interpreter);
                log.line("The check found nothing that must stop the script");
                return 0;
            }
            status = options.input == null ? interpreter.run(standardInput()) : interpreter.run(options.input);
        } catch (ScriptRefusal e) {
            e.problems().forEach(problem -> complain(errorLine(problem), log));
            return FAILED;
        } catch (WhirlException | OutOfMemoryError e) {
            complain(errorLine(e), log);
            return FAILED;
        }
        long seconds = (System.nanoTime() - start) / 1_000_000_000;
        log.line(String.format(
                Locale.ROOT, "Total wall time: %d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60));
        return status;
    }

    private void check(Interpreter interpreter) {
        if (options.input == null) {
            interpreter.check(standardInput());
        } else {
            interpreter.check(options.input);
        }
    }

    private LineReader standardInput() {
        return new LineReader(in, "stdin");
    }

    /** Errors join the rest of the output, as in LAMMPS. Standard error gets those that nobody would see there. */
    private void complain(String error, Log log) {
        boolean shown = false;
        try {
            log.screen().accept(error + "\n");
            shown = options.screen == null;
            log.file().accept(error + "\n");
        } catch (WhirlException failedWrite) {
            // The output itself has failed, which is most likely the error being reported.
        }
        if (!shown) {
            err.println(error);
        }
    }

    private TextFile open(String name) {
        if (name.equals("none")) {
            return TextFile.none();
        }
        Path file = Path.of(name);
        try {
            if (options.input != null && Files.isRegularFile(file) && Files.isSameFile(file, options.input)) {
                throw new WhirlException("Output to " + name + " would overwrite the script");
            }
        } catch (IOException e) {
            throw FileErrors.cannot("write", name, e);
        }
        return TextFile.open(file, false);
    }

    private static String errorLine(Throwable failure) {
        return errorLine(
                failure instanceof OutOfMemoryError
                        ? "Out of memory (" + failure.getMessage() + "); Java's option -Xmx raises the limit"
                        : String.valueOf(failure.getMessage()));
    }

    private static String errorLine(String message) {
        return "ERROR: " + message.replaceAll("\\p{Cntrl}", " ");
    }

    static String version() {
        return "Whirl "
                + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged build)");
    }
}
