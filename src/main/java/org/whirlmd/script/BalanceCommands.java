package org.whirlmd.script;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Decomposition.Balancing;
import org.whirlmd.execution.Partition;
import org.whirlmd.io.BrickMesh;
import org.whirlmd.io.CFormat;
import org.whirlmd.io.TextFile;
import org.whirlmd.model.WhirlException;

/** {@code balance} and {@code fix balance}. One process has nothing to balance, and so accepts more. */
final class BalanceCommands {
    private static final String OPTIONS = "`out`; with no effect `sort`; on one process only, `rcb weight`";

    /** The styles and keywords of either command. */
    private static final class Request {
        /** By axis. An empty list asks for even cuts. */
        final Map<Integer, List<Double>> cuts = new TreeMap<>();

        Set<Integer> shiftedAxes = Set.of();
        Optional<Path> mesh = Optional.empty();

        Request(ScriptState state, Arguments arguments, String... styles) {
            List<String> keywords = new ArrayList<>(List.of(styles));
            keywords.addAll(List.of("weight", "sort", "out"));
            do {
                String keyword = arguments.choice("keyword", keywords.toArray(String[]::new));
                switch (keyword) {
                    case "shift" -> shiftedAxes = shift(arguments);
                    case "rcb" ->
                        requireOneProcess(state, "Balancing by rcb is not supported on several processes: use shift");
                    case "weight" -> weight(state, arguments);
                    case "out" -> mesh = Optional.of(state.path(arguments.word("file name")));
                    case "sort" -> arguments.flag("sort value");
                    default -> cuts.put(keyword.charAt(0) - 'x', cuts(arguments));
                }
            } while (arguments.hasNext());
        }
    }

    private BalanceCommands() {}

    static void register(Commands commands) {
        commands.add("balance", BalanceCommands::balance).keywords("`x y z shift`; " + OPTIONS);
    }

    static void register(Styles<FixAction> styles) {
        styles.add("balance", "`shift`; " + OPTIONS, BalanceCommands::fix);
    }

    private static void balance(ScriptState state, Arguments arguments) {
        double threshold = arguments.real("threshold");
        Request request = new Request(state, arguments, "x", "y", "z", "shift", "rcb");
        if (state.simulation.processes() > 1) {
            move(state, request, threshold);
        }
        request.mesh.ifPresent(file -> {
            try (TextFile out = TextFile.open(file, false)) {
                out.write(mesh(state));
            }
        });
    }

    private static String mesh(ScriptState state) {
        return BrickMesh.describe(
                state.simulation.step(),
                state.system().box(),
                state.simulation.partition().planes());
    }

    private static void move(ScriptState state, Request request, double threshold) {
        Simulation simulation = state.simulation;
        state.system().fitBox();
        Partition before = simulation.partition();
        request.cuts.forEach((axis, cuts) -> {
            int needed = before.grid().get(axis) - 1;
            if (!cuts.isEmpty() && cuts.size() != needed) {
                throw new WhirlException(
                        "The processor grid needs " + needed + " cuts along " + name(axis) + ", not " + cuts.size());
            }
            if (before.imbalance() >= threshold) {
                simulation.setDecomposition(simulation.decomposition().withPlanes(axis, cuts));
            }
        });
        simulation.balance(request.shiftedAxes, threshold);
        report(before, simulation.partition(), state.log);
    }

    private static void report(Partition before, Partition after, Log log) {
        log.line("Balancing ...");
        log.line("  initial/final maximal load/proc = " + before.mostAtoms() + " " + after.mostAtoms());
        log.line("  initial/final imbalance factor  =" + number(before.imbalance()) + number(after.imbalance()));
        for (int axis = 0; axis < 3; axis++) {
            log.line(after.planes().get(axis).stream()
                    .map(BalanceCommands::number)
                    .collect(Collectors.joining("", "  " + name(axis) + " cuts: 0", " 1")));
        }
    }

    private static String number(double value) {
        return CFormat.format(" %.8g", value);
    }

    private static char name(int axis) {
        return (char) ('x' + axis);
    }

    private static FixAction fix(Definition fix) {
        Arguments arguments = fix.arguments();
        Simulation simulation = fix.state().simulation;
        Balancing balancing = new Balancing(
                arguments.integer("interval", 0, Integer.MAX_VALUE),
                arguments.real("threshold"),
                new Request(fix.state(), arguments, "shift", "rcb").shiftedAxes);
        if (simulation.decomposition().balancing().isPresent()) {
            throw new WhirlException("There can be only one fix balance");
        }
        simulation.setDecomposition(simulation.decomposition().withBalancing(Optional.of(balancing)));
        return new FixAction() {
            @Override
            public void remove() {
                simulation.setDecomposition(simulation.decomposition().withBalancing(Optional.empty()));
            }
        };
    }

    /** Whirl always bisects to the end, which is cheap, so it needs neither limit. */
    private static Set<Integer> shift(Arguments arguments) {
        String letters = arguments.word("directions");
        Set<Integer> axes = letters.chars().mapToObj(letter -> letter - 'x').collect(Collectors.toSet());
        if (!letters.matches("[xyz]+") || axes.size() < letters.length()) {
            throw new WhirlException(
                    "The directions of a shift are x, y and z, each at most once, unlike '" + letters + "'");
        }
        arguments.integer("number of iterations", 1, Integer.MAX_VALUE);
        arguments.real("threshold");
        return axes;
    }

    private static List<Double> cuts(Arguments arguments) {
        List<Double> cuts = new ArrayList<>();
        if (!arguments.take("uniform")) {
            while (arguments.peek().matches("[\\d.].*")) {
                cuts.add(arguments.real("cut"));
            }
        }
        return cuts;
    }

    private static void weight(ScriptState state, Arguments arguments) {
        requireOneProcess(state, "Balancing with weights is not supported on several processes: all atoms count alike");
        if (!arguments.choice("weight", "group", "neigh", "time", "var").equals("group")) {
            arguments.word("weight value");
            return;
        }
        for (int left = arguments.integer("number of groups", 1, Integer.SIZE); left > 0; left--) {
            state.group(arguments);
            arguments.real("weight value");
        }
    }

    private static void requireOneProcess(ScriptState state, String complaint) {
        if (state.simulation.processes() > 1) {
            throw new WhirlException(complaint);
        }
    }
}
