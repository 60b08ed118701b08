package org.whirlmd.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.ListMode;
import org.whirlmd.execution.Precision;
import org.whirlmd.model.WhirlException;
import org.whirlmd.script.Log;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command line's options. Those with one dash are LAMMPS's. */
@Command(
        name = "whirl",
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        description = "Runs a LAMMPS input script on a GPU or on the host's cores.",
        footer = "%nExample: whirl -in examples/melt.in -var steps 5000")
final class Options {
    @Option(
            names = {"-in", "-i"},
            paramLabel = "FILE",
            description = "The script (default: standard input).")
    @Nullable
    Path input;

    @Option(
            names = {"-var", "-v"},
            paramLabel = "NAME VALUE...",
            hideParamSyntax = true,
            parameterConsumer = VariableReader.class,
            description = "Defines an index variable. May be repeated.")
    Map<String, List<String>> variables = new LinkedHashMap<>();

    @Option(
            names = {"-log", "-l"},
            paramLabel = "FILE",
            description = "The log file, or none (default: log.lammps).")
    String log = "log.lammps";

    @Option(
            names = {"-screen", "-sc"},
            paramLabel = "FILE",
            description = "Sends screen output to a file, or none.")
    @Nullable
    String screen;

    @Option(
            names = {"-echo", "-e"},
            paramLabel = "WHERE",
            description = "Repeats commands: none, screen, log (default) or both.")
    Log.Echo echo = Log.Echo.LOG;

    @Option(names = "--check", description = "Lists what the script uses that is not supported, and runs nothing.")
    boolean check;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Writes one HTML page with charts, a picture and timings.")
    @Nullable
    Path report;

    @Option(
            names = "--rescue",
            paramLabel = "FILE",
            description = "The restart file to write after Ctrl-C or SIGTERM, or none (default: a new"
                    + " interrupted.*.restart).")
    @Nullable
    String rescue;

    @Option(names = "--verify", description = "Checks the forces against the host's in double as each run starts.")
    boolean verify;

    @Option(names = "--no-shell", description = "Makes the shell command an error.")
    boolean noShell;

    @Option(
            names = {"-skiprun", "-sr"},
            description = "Executes all commands but the runs.")
    boolean skipRuns;

    @Option(
            names = {"-nocite", "-nc", "-nonbuf", "-nb"},
            description = "Accepted: there are no citation reminders, and output is not buffered.")
    boolean quietAndUnbuffered;

    @Option(names = "--backend", paramLabel = "NAME", description = "auto (default), host, device or hybrid.")
    Backend backend = Backend.AUTO;

    @Option(
            names = "--split",
            paramLabel = "F",
            description = "Runs hybrid, with this share of the atoms, 0 to 1, on the device.")
    @Nullable
    Double split;

    @Option(names = "--precision", paramLabel = "NAME", description = "mixed (default) or double.")
    Precision precision = Precision.MIXED;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Host threads of each process (default: its share of the cores).")
    @Nullable
    Integer threads;

    @Option(names = "--device", paramLabel = "N", description = "The device's number in --devices (default: the best).")
    @Nullable
    Integer device;

    @Option(names = "--skin", paramLabel = "S", description = "Pins the neighbour-list skin, in length units.")
    @Nullable
    Double skin;

    @Option(names = "--threads-per-atom", paramLabel = "N", description = "Pins the device threads that share an atom.")
    @Nullable
    Integer threadsPerAtom;

    @Option(names = "--block-size", paramLabel = "N", description = "Pins the threads in a device block.")
    @Nullable
    Integer blockSize;

    @Option(
            names = "--lists",
            paramLabel = "WHERE",
            description = "Builds a device's lists on: device (default), host or mixed.")
    ListMode lists = ListMode.DEVICE;

    @Option(
            names = "--staging",
            paramLabel = "BYTES",
            description = "The buffer for host-built lists (default: 8 MiB).")
    @Nullable
    Integer stagingBytes;

    @Option(names = "--tune", description = "Times skin, threads per atom and block size, and stores the best.")
    boolean tune;

    @Option(
            names = "--tuning-file",
            paramLabel = "FILE",
            defaultValue = "${env:XDG_CACHE_HOME:-${sys:user.home}/.cache}/whirl/tuning.properties",
            description = "Where tunings are kept, or none (default: ${DEFAULT-VALUE}).")
    String tuningFile = "none";

    @Option(
            names = {"-package", "-pk"},
            paramLabel = "NAME ...",
            hideParamSyntax = true,
            parameterConsumer = CommandReader.class,
            description = "Runs a package command before the script.")
    List<String> packages = new ArrayList<>();

    @Option(
            names = {"-suffix", "-sf"},
            paramLabel = "NAME",
            hideParamSyntax = true,
            parameterConsumer = CommandReader.class,
            description = "Accepted: every style runs on every back end.")
    List<String> suffixes = new ArrayList<>();

    @Option(
            names = {"-kokkos", "-k"},
            paramLabel = "on|off ...",
            hideParamSyntax = true,
            parameterConsumer = CommandReader.class,
            description = "Accepted; t N sets the threads, and d N the device.")
    List<String> kokkos = new ArrayList<>();

    @Option(names = "--devices", description = "Lists the devices and exits.")
    boolean devices;

    @Option(names = "--doctor", description = "Checks Java, vectors, TornadoVM, devices and MPI, and exits.")
    boolean doctor;

    @Option(names = "--version", versionHelp = true, description = "Prints the version and exits.")
    boolean version;

    @Option(
            names = {"-h", "-help", "--help"},
            usageHelp = true,
            description = "Prints this help and exits.")
    boolean help;

    Execution execution(Execution defaults) {
        Execution execution = defaults.withBackend(backend).withPrecision(precision);
        execution = threads == null ? execution : execution.withThreads(threads);
        execution = device == null ? execution : execution.withDevice(device);
        execution = skin == null ? execution : execution.withSkin(skin);
        execution = threadsPerAtom == null ? execution : execution.withThreadsPerAtom(threadsPerAtom);
        execution = blockSize == null ? execution : execution.withBlockSize(blockSize);
        execution = stagingBytes == null ? execution : execution.withStagingBytes(stagingBytes);
        execution = tuningFile.equals("none") ? execution : execution.withTuningFile(Path.of(tuningFile));
        if (split != null && (backend == Backend.HOST || backend == Backend.DEVICE)) {
            throw new WhirlException(
                    "--split shares the atoms between host and device, so it needs --backend hybrid or none");
        }
        execution = split == null ? execution : execution.withSplit(split);
        return execution.withLists(lists).withTuning(tune).withVerification(verify);
    }

    /** The script commands that LAMMPS's accelerator options stand for. */
    List<String> commands() {
        List<String> commands = new ArrayList<>();
        kokkos.forEach(words -> commands.addAll(kokkosCommands(List.of(words.split(" ", -1)))));
        suffixes.forEach(words -> commands.add("suffix " + words));
        packages.forEach(words -> commands.add("package " + words));
        return commands;
    }

    private static List<String> kokkosCommands(List<String> words) {
        if (!List.of("on", "off").contains(words.getFirst()) || words.size() % 2 == 0) {
            throw new WhirlException("-kokkos needs on or off, then pairs of keyword and value");
        }
        List<String> commands = new ArrayList<>();
        for (int at = 1; at < words.size() && words.getFirst().equals("on"); at += 2) {
            commands.add(
                    switch (words.get(at)) {
                        case "t", "threads" -> "package omp " + words.get(at + 1);
                        case "g", "gpus" -> "package gpu " + words.get(at + 1);
                        case "d", "device" -> "package gpu 1 gpuID " + words.get(at + 1);
                        default ->
                            throw new WhirlException("Unknown or unsupported -kokkos keyword '" + words.get(at) + "'");
                    });
        }
        return commands;
    }

    /** A negative number is a value. */
    private static boolean hasValue(Stack<String> words) {
        return !words.isEmpty() && !words.peek().matches("-[^\\d.].*");
    }

    /** Takes the words up to the next option, as one line. */
    static final class CommandReader implements IParameterConsumer {
        @Override
        public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
            List<String> taken = new ArrayList<>(), lines = option.getValue();
            while (hasValue(words)) {
                taken.add(words.pop());
            }
            lines.add(String.join(" ", taken));
        }
    }

    /** Takes a name and its values, of which the first may start with a dash. */
    static final class VariableReader implements IParameterConsumer {
        @Override
        public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
            if (words.size() < 2) {
                throw new ParameterException(command.commandLine(), "-var needs a name and a value");
            }
            Map<String, List<String>> variables = option.getValue();
            List<String> values = new ArrayList<>();
            variables.putIfAbsent(words.pop(), values);
            do {
                values.add(words.pop());
            } while (hasValue(words));
        }
    }
}
