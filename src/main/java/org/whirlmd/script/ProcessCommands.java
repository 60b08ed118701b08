package org.whirlmd.script;

import java.util.List;
import java.util.stream.Collectors;
import org.whirlmd.Simulation;

/** The commands that lay atoms out over processes, or choose what has only one choice. None can change a result. */
final class ProcessCommands {
    private static final String NO_EFFECT = "With no effect ";

    /** What {@code processors} has asked for along each axis; 0 leaves it open. */
    private static final class Wish {
        List<Integer> grid;

        Wish(ScriptState state) {
            grid = state.simulation.decomposition().grid();
        }
    }

    private ProcessCommands() {}

    static void register(Commands commands) {
        commands.add("processors", ProcessCommands::processors).keywords(NO_EFFECT + "`grid map numa_nodes`");
        commands.add("comm_modify", ProcessCommands::communication)
                .keywords("`cutoff`. " + NO_EFFECT + "`mode cutoff/multi reduce/multi group vel`");
        commands.add("comm_style", (state, arguments) -> arguments.choice("style", "brick", "tiled"))
                .styles(0, "brick", "tiled");
        commands.add("run_style", (state, arguments) -> arguments.choice("style", "verlet"))
                .styles(0, "verlet");
        commands.add("box", (state, arguments) -> {
                    arguments.choice("keyword", "tilt");
                    arguments.choice("tilt limit", "small", "large");
                })
                .keywords("No effect: `tilt`");
    }

    /** Chooses the grid for a new box. As in LAMMPS, it stays when the box changes shape. One process takes any grid. */
    static void layOut(ScriptState state) {
        Simulation simulation = state.simulation;
        if (simulation.processes() > 1) {
            setGrid(simulation, wish(state).grid);
            List<Integer> grid = simulation.partition().grid();
            setGrid(simulation, grid);
            state.log.line("  " + grid.stream().map(String::valueOf).collect(Collectors.joining(" by "))
                    + " MPI processor grid");
        }
    }

    private static void setGrid(Simulation simulation, List<Integer> grid) {
        simulation.setDecomposition(simulation.decomposition().withGrid(grid.get(0), grid.get(1), grid.get(2)));
    }

    private static Wish wish(ScriptState state) {
        return state.part(Wish.class, Wish::new);
    }

    private static void processors(ScriptState state, Arguments arguments) {
        wish(state).grid = grid(arguments);
        while (arguments.hasNext()) {
            switch (arguments.choice("keyword", "grid", "map", "numa_nodes")) {
                case "grid" -> {
                    if (arguments.choice("grid", "onelevel", "twolevel", "numa").equals("twolevel")) {
                        count(arguments);
                        grid(arguments);
                    }
                }
                case "map" -> arguments.choice("map", "cart", "cart/reorder", "xyz", "xzy", "yxz", "yzx", "zxy", "zyx");
                default -> count(arguments);
            }
        }
        if (state.simulation.hasBox()) {
            layOut(state);
        }
    }

    private static List<Integer> grid(Arguments arguments) {
        return List.of(countOrAny(arguments), countOrAny(arguments), countOrAny(arguments));
    }

    private static int countOrAny(Arguments arguments) {
        return arguments.take("*") ? 0 : count(arguments);
    }

    private static int count(Arguments arguments) {
        return arguments.integer("count", 1, Integer.MAX_VALUE);
    }

    private static void communication(ScriptState state, Arguments arguments) {
        Simulation simulation = state.simulation;
        do {
            switch (arguments.choice("keyword", "mode", "cutoff", "cutoff/multi", "reduce/multi", "group", "vel")) {
                case "mode" -> arguments.choice("mode", "single", "multi");
                case "cutoff" ->
                    simulation.setDecomposition(simulation.decomposition().withGhostCutoff(arguments.real("cutoff")));
                case "cutoff/multi" -> {
                    arguments.word("collection");
                    arguments.real("cutoff");
                }
                case "group" -> state.group(arguments);
                case "vel" -> arguments.flag("vel value");
                default -> {}
            }
        } while (arguments.hasNext());
    }
}
