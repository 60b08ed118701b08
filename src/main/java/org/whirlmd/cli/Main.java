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
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.whirlmd.Simulation;
import org.whirlmd.distributed.comm.Job;
import org.whirlmd.distributed.comm.Launch;
import org.whirlmd.execution.DeviceInfo;
import org.whirlmd.execution.Execution;
import org.whirlmd.io.FileErrors;
import org.whirlmd.io.LineReader;
import org.whirlmd.io.TextFile;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;
import org.whirlmd.script.Interpreter;
import org.whirlmd.script.Journal;
import org.whirlmd.script.Log;
import org.whirlmd.script.Progress;
import org.whirlmd.script.ScriptRefusal;
import org.whirlmd.world.World;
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

    private final Seat seat;
    private StopSignals signals = new StopSignals();

    Main(InputStream in, OutputStream out, PrintStream err, boolean terminal) {
        this(in, out, err, terminal, Seat.ALONE);
    }

    Main(InputStream in, OutputStream out, PrintStream err, boolean terminal, Seat seat) {
        this.in = in;
        this.out = World.isFirst() ? new TextFile(out, "standard output") : TextFile.none();
        this.err = err;
        this.terminal = terminal;
        this.seat = seat;
    }

    @SuppressWarnings("SystemConsoleNull") // Since JDK 25 there is again no console without a terminal.
    public static void main(String[] args) {
        HeapWatch.start();
        System.setProperty("java.awt.headless", "true");
        // System.out would swallow a failed write.
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        StopSignals signals = StopSignals.install();
        if (Launch.of(System.getenv()).alone()) {
            Console console = System.console();
            System.exit(new Main(System.in, out, System.err, console != null && console.isTerminal())
                    .stoppedBy(signals)
                    .run(args));
        }
        System.exit(Job.run(
                warning -> System.err.println("WARNING: " + warning),
                (processes, floor) -> Seat.take(processes, floor, seat -> {
                    // The calling thread works beside this pool's, which edit and analyse atoms.
                    ForkJoinPool.commonPool()
                            .setParallelism(Math.max(1, seat.defaults().threads() - 1));
                    return new Main(System.in, out, System.err, false, seat)
                            .stoppedBy(signals)
                            .run(args);
                })));
    }

    Main stoppedBy(StopSignals value) {
        signals = value;
        return this;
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
            World.requireSame(String.join("\0", args), "All processes must be started with the same options");
            parser.parseArgs(args);
            if (options.help) {
                out.write(parser.setSeparator(" ").getUsageMessage());
            } else if (options.version) {
                out.write(version() + "\n");
            } else if (options.devices) {
                World.onFirst(this::listDevices);
            } else if (options.doctor) {
                out.write(World.isFirst() ? version() + "\n" + new Doctor(System.getenv()).examine() : "");
            } else {
                return runScript(List.of(args));
            }
            return 0;
        } catch (CommandLine.ParameterException e) {
            complain(errorLine(e) + " (whirl -h lists the options)");
            return BAD_USAGE;
        } catch (WhirlException | InvalidPathException e) {
            complain(errorLine(e));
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
        Execution execution = options.execution(seat.defaults());
        if (options.input != null && !World.truth(() -> Files.isReadable(options.input))) {
            // Fails now, since a mistyped name must not cost the previous log.
            LineReader.open(options.input).close();
        }
        try (TextFile logFile = open(options.check ? "none" : options.log);
                TextFile screenFile = open(Objects.requireNonNullElse(options.screen, "none"));
                Report report = openReport(arguments)) {
            TerminalProgress bar = terminal && options.screen == null ? new TerminalProgress(out) : null;
            Consumer<String> screen = options.screen == null
                    ? signals.tolerating(bar != null ? bar::print : out::write)
                    : screenFile::write;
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
        return options.report == null || options.check || !World.isFirst()
                ? null
                : new Report(open(options.report.toString()), options.input, arguments);
    }

    private int runScript(Execution execution, Log log, Progress progress, @Nullable Report report) {
        long start = System.nanoTime();
        log.line(version());
        if (!World.isAlone()) {
            log.line("  using " + World.size() + " MPI processes, each with " + execution.threads()
                    + (execution.threads() == 1 ? " thread" : " threads"));
        }
        seat.remarks().forEach(log::line);
        if (terminal && options.input == null) {
            log.screen().accept("Reading commands from the terminal; end with Ctrl-D, or see whirl -h\n");
        }
        int status;
        // Only the first process writes the report, but all take part in its measurements and its picture.
        Journal journal = report == null ? new Journal() : report.journal();
        try (Simulation simulation = new Simulation(Units.LJ, execution);
                Interpreter interpreter = new Interpreter(simulation, log, progress)) {
            seat.processes().ifPresent(simulation::distribute);
            options.variables.forEach(interpreter::defineVariable);
            if (options.report != null && !options.check) {
                interpreter.keep(journal);
            }
            if (options.noShell) {
                interpreter.forbidShell();
            }
            if (options.skipRuns) {
                interpreter.skipRuns();
            }
            if (options.rescue != null) {
                interpreter.rescueTo(options.rescue);
            }
            signals.sendTo(interpreter::interrupt);
            status = follow(interpreter);
            if (report != null && interpreter.wasInterrupted()) {
                report.noteInterruption();
            }
            if (options.check) {
                log.line("The check found nothing that must stop the script");
                return 0;
            }
        } catch (ScriptRefusal e) {
            e.problems().forEach(problem -> complain(errorLine(problem), log));
            return FAILED;
        } catch (WhirlException | OutOfMemoryError e) {
            complain(errorLine(e), log);
            return FAILED;
        }
        Optional<Html> portrait =
                journal.system().filter(system -> !system.ranks().isAlone()).map(Portrait::of);
        if (report != null) {
            portrait.ifPresent(report::setJointPortrait);
        }
        long seconds = (System.nanoTime() - start) / 1_000_000_000;
        log.line(String.format(
                Locale.ROOT, "Total wall time: %d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60));
        return status;
    }

    private int follow(Interpreter interpreter) {
        try {
            options.commands().forEach(interpreter::command);
            if (options.check) {
                check(interpreter);
                return 0;
            }
            return options.input == null ? interpreter.run(standardInput()) : interpreter.run(options.input);
        } catch (RuntimeException | Error failure) {
            // Closing files takes time, in which no other process may end the job.
            seat.floor().take();
            throw failure;
        }
    }

    private void check(Interpreter interpreter) {
        if (options.input == null) {
            interpreter.check(standardInput());
        } else {
            interpreter.check(options.input);
        }
    }

    private LineReader standardInput() {
        return new LineReader(World.share(signals.ending(in)), "stdin");
    }

    /** Errors join the rest of the output, as in LAMMPS. Standard error gets those that nobody would see there. */
    private void complain(String error, Log log) {
        seat.floor().take();
        boolean shown = false;
        try {
            log.screen().accept(error + "\n");
            shown = options.screen == null && World.isFirst();
            log.file().accept(error + "\n");
        } catch (WhirlException failedWrite) {
            // The output itself has failed, which is most likely the error being reported.
        }
        if (!shown) {
            complain(error);
        }
    }

    private void complain(String error) {
        seat.floor().take();
        err.println(World.isFirst() ? error : error + " (process " + World.rank() + " of " + World.size() + ")");
    }

    private TextFile open(String name) {
        if (name.equals("none") || !World.isFirst()) {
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
                failure instanceof OutOfMemoryError error
                        ? WhirlException.describe(error)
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
