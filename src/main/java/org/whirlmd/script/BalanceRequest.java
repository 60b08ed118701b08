package org.whirlmd.script;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.whirlmd.model.WhirlException;

/** The styles and keywords of {@code balance} and {@code fix balance}. One process has nothing to balance, and so accepts more. */
final class BalanceRequest {
    static final String OPTIONS = "`out`; with no effect `sort`; on one process only, `rcb weight`";

    /** By axis. An empty list asks for even cuts. */
    final Map<Integer, List<Double>> cuts = new TreeMap<>();

    Set<Integer> shiftedAxes = Set.of();
    Optional<Path> mesh = Optional.empty();

    BalanceRequest(ScriptState state, Arguments arguments, String... styles) {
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
