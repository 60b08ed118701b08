package org.whirlmd.script;

import java.util.Optional;
import java.util.regex.Pattern;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.ListMode;
import org.whirlmd.execution.Precision;
import org.whirlmd.model.WhirlException;
import org.whirlmd.world.World;

/**
 * {@code package} and {@code suffix}. Every style has one implementation that runs anywhere, so suffixes change nothing,
 * and of a package's settings only those that have a counterpart in {@link Execution} do.
 */
final class AcceleratorCommands {
    private static final Pattern SUFFIX = Pattern.compile("/(gpu|omp|opt|intel|kk(/host|/device)?)$");

    private AcceleratorCommands() {}

    static void register(Commands commands) {
        commands.add("suffix", (state, arguments) -> suffix(arguments))
                .keywords("No effect: `gpu kk omp opt intel hybrid on off`");
        commands.add(
                        "package",
                        (state, arguments) -> state.simulation.setExecution(
                                switch (arguments.choice("name", "gpu", "omp", "intel", "kokkos")) {
                                    case "gpu" -> gpu(state, arguments);
                                    case "omp" -> omp(state.simulation.execution(), arguments);
                                    case "intel" -> intel(state.simulation.execution(), arguments);
                                    default -> kokkos(state.simulation.execution(), arguments);
                                }))
                .styles(0, "gpu", "omp", "intel", "kokkos")
                .keywords("See [gpu.md](gpu.md)");
    }

    /** A style's name without its accelerator suffix. */
    static String plain(String style) {
        return SUFFIX.matcher(style).replaceFirst("");
    }

    private static void suffix(Arguments arguments) {
        String[] suffixes = {"gpu", "kk", "omp", "opt", "intel"};
        if (arguments.take("hybrid")) {
            arguments.choice("suffix", suffixes);
            arguments.choice("second suffix", suffixes);
        } else if (!arguments.take("on") && !arguments.take("off")) {
            arguments.choice("suffix", suffixes);
        }
    }

    private static Execution gpu(ScriptState state, Arguments arguments) {
        Execution execution = state.simulation.execution();
        if (arguments.integer("number of GPUs", 0, Integer.MAX_VALUE) > World.size()) {
            state.log.line("WARNING: A Whirl process uses one GPU");
        }
        while (arguments.hasNext()) {
            String keyword = arguments.choice(
                    "keyword",
                    "split",
                    "neigh",
                    "tpa",
                    "blocksize",
                    "gpuID",
                    "omp",
                    "newton",
                    "pair/only",
                    "binsize",
                    "platform",
                    "device_type",
                    "ocl_args");
            execution = switch (keyword) {
                case "split" -> split(state, execution, arguments.real("split"));
                case "neigh" ->
                    execution.withLists(
                            arguments.take("hybrid")
                                    ? ListMode.MIXED
                                    : arguments.flag("neigh value") ? ListMode.DEVICE : ListMode.HOST);
                case "tpa" -> execution.withThreadsPerAtom(arguments.integer("threads per atom", 1, Integer.MAX_VALUE));
                case "blocksize" -> execution.withBlockSize(arguments.integer("block size", 1, Integer.MAX_VALUE));
                case "gpuID" -> {
                    int index = arguments.integer("GPU number", 0, Integer.MAX_VALUE);
                    yield mayUseDevice(state, execution, "gpuID") ? execution.withDevice(index) : execution;
                }
                case "omp" -> threads(execution, arguments);
                default -> skipValue(execution, arguments, keyword);
            };
        }
        return execution;
    }

    private static Execution split(ScriptState state, Execution execution, double share) {
        if (share > 1) {
            throw new WhirlException(
                    "The split is the GPU's share of the atoms: at most 1, or negative for dynamic, not " + share);
        }
        // All atoms on the GPU is LAMMPS's default, and asks for nothing.
        if ((share == 1 && execution.backend() != Backend.HYBRID) || !mayUseDevice(state, execution, "split")) {
            return execution;
        }
        return share < 0 ? execution.withDynamicSplit() : execution.withSplit(share);
    }

    /** A script that was written for a GPU still runs where the user chose the host, or there is no device. */
    private static boolean mayUseDevice(ScriptState state, Execution execution, String keyword) {
        String obstacle = switch (execution.backend()) {
            case HOST -> "the host was chosen";
            case AUTO -> whyNoDevices();
            case DEVICE, HYBRID -> "";
        };
        if (!obstacle.isEmpty()) {
            state.log.line("WARNING: package gpu " + keyword + " has no effect: " + obstacle);
        }
        return obstacle.isEmpty();
    }

    private static String whyNoDevices() {
        Optional<String> own = Simulation.whyNoDevices();
        return World.everywhere(own.isEmpty()) ? "" : own.orElse("another process has no device");
    }

    private static Execution omp(Execution before, Arguments arguments) {
        Execution execution = threads(before, arguments);
        while (arguments.hasNext()) {
            arguments.choice("keyword", "neigh");
            arguments.flag("neigh value");
        }
        return execution;
    }

    private static Execution intel(Execution before, Arguments arguments) {
        Execution execution = before;
        arguments.integer("number of coprocessors", 0, Integer.MAX_VALUE);
        while (arguments.hasNext()) {
            String keyword = arguments.choice(
                    "keyword", "mode", "omp", "lrt", "balance", "ghost", "tpc", "tptask", "pppm_table", "no_affinity");
            execution = switch (keyword) {
                case "mode" ->
                    arguments.choice("mode", "single", "mixed", "double").equals("double")
                            ? execution.withPrecision(Precision.DOUBLE)
                            : execution;
                case "omp" -> threads(execution, arguments);
                case "no_affinity" -> execution;
                default -> skipValue(execution, arguments, keyword);
            };
        }
        return execution;
    }

    private static Execution kokkos(Execution execution, Arguments arguments) {
        while (arguments.hasNext()) {
            String keyword = arguments.choice(
                    "keyword",
                    "neigh",
                    "neigh/qeq",
                    "neigh/thread",
                    "neigh/transpose",
                    "newton",
                    "binsize",
                    "comm",
                    "comm/exchange",
                    "comm/forward",
                    "comm/pair/forward",
                    "comm/pair/reverse",
                    "comm/fix/forward",
                    "comm/reverse",
                    "sort",
                    "atom/map",
                    "gpu/aware",
                    "pair/only");
            arguments.word(keyword + " value");
        }
        return execution;
    }

    /** Zero keeps the default. */
    private static Execution threads(Execution execution, Arguments arguments) {
        int threads = arguments.integer("number of threads", 0, Integer.MAX_VALUE);
        return threads == 0 ? execution : execution.withThreads(threads);
    }

    private static Execution skipValue(Execution execution, Arguments arguments, String keyword) {
        arguments.word(keyword + " value");
        return execution;
    }
}
