package org.whirlmd.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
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
            paramLabel = "NAME VALUE",
            hideParamSyntax = true,
            parameterConsumer = VariableReader.class,
            description = "Defines an index variable. May be repeated.")
    Map<String, String> variables = new LinkedHashMap<>();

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

    @Option(names = "--backend", paramLabel = "NAME", description = "auto (default), host or device.")
    Backend backend = Backend.AUTO;

    @Option(names = "--precision", paramLabel = "NAME", description = "mixed (default) or double.")
    Precision precision = Precision.MIXED;

    @Option(names = "--threads", paramLabel = "N", description = "Host threads (default: all cores).")
    @Nullable
    Integer threads;

    @Option(names = "--device", paramLabel = "N", description = "The device's number in --devices (default: the best).")
    @Nullable
    Integer device;

    @Option(names = "--skin", paramLabel = "S", description = "Pins the neighbour-list skin, in length units.")
    @Nullable
    Double skin;

    @Option(names = "--devices", description = "Lists the devices and exits.")
    boolean devices;

    @Option(names = "--version", versionHelp = true, description = "Prints the version and exits.")
    boolean version;

    @Option(
            names = {"-h", "-help", "--help"},
            usageHelp = true,
            description = "Prints this help and exits.")
    boolean help;

    Execution execution() {
        Execution execution = Execution.defaults().withBackend(backend).withPrecision(precision);
        execution = threads == null ? execution : execution.withThreads(threads);
        execution = device == null ? execution : execution.withDevice(device);
        return skin == null ? execution : execution.withSkin(skin);
    }

    /** Takes a name and its values, of which the first may start with a dash. That one is the variable's value. */
    static final class VariableReader implements IParameterConsumer {
        @Override
        public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
            if (words.size() < 2) {
                throw new ParameterException(command.commandLine(), "-var needs a name and a value");
            }
            Map<String, String> variables = option.getValue();
            variables.putIfAbsent(words.pop(), words.pop());
            while (!words.isEmpty() && !words.peek().matches("-[^\\d.].*")) {
                words.pop();
            }
        }
    }
}
