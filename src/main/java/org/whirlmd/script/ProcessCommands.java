package org.whirlmd.script;

/** The commands that lay atoms out over processes, or choose what has only one choice. None can change a result. */
final class ProcessCommands {
    private static final String NO_EFFECT = "No effect: ";

    private ProcessCommands() {}

    static void register(Commands commands) {
        commands.add("processors", (state, arguments) -> processors(arguments))
                .keywords(NO_EFFECT + "`grid map numa_nodes`");
        commands.add("comm_modify", (state, arguments) -> communication(state, arguments))
                .keywords(NO_EFFECT + "`mode cutoff cutoff/multi reduce/multi group vel`");
        commands.add("comm_style", (state, arguments) -> arguments.choice("style", "brick", "tiled"))
                .styles(0, "brick", "tiled");
        commands.add("balance", (state, arguments) -> balance(state, arguments))
                .keywords(NO_EFFECT + "`x y z shift rcb weight sort`");
        commands.add("run_style", (state, arguments) -> arguments.choice("style", "verlet"))
                .styles(0, "verlet");
        commands.add("box", (state, arguments) -> {
                    arguments.choice("keyword", "tilt");
                    arguments.choice("tilt limit", "small", "large");
                })
                .keywords(NO_EFFECT + "`tilt`");
    }

    private static void processors(Arguments arguments) {
        for (int axis = 0; axis < 3; axis++) {
            if (!arguments.take("*")) {
                count(arguments);
            }
        }
        while (arguments.hasNext()) {
            switch (arguments.choice("keyword", "grid", "map", "numa_nodes")) {
                case "grid" -> {
                    if (arguments.choice("grid", "onelevel", "twolevel", "numa").equals("twolevel")) {
                        count(arguments);
                        processors(arguments);
                    }
                }
                case "map" -> arguments.choice("map", "cart", "cart/reorder", "xyz", "xzy", "yxz", "yzx", "zxy", "zyx");
                default -> count(arguments);
            }
        }
    }

    private static void count(Arguments arguments) {
        arguments.integer("count", 1, Integer.MAX_VALUE);
    }

    private static void communication(ScriptState state, Arguments arguments) {
        do {
            switch (arguments.choice("keyword", "mode", "cutoff", "cutoff/multi", "reduce/multi", "group", "vel")) {
                case "mode" -> arguments.choice("mode", "single", "multi");
                case "cutoff" -> arguments.real("cutoff");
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

    private static void balance(ScriptState state, Arguments arguments) {
        arguments.real("threshold");
        do {
            switch (arguments.choice("keyword", "x", "y", "z", "shift", "rcb", "weight", "sort")) {
                case "shift" -> {
                    arguments.word("directions");
                    count(arguments);
                    arguments.real("threshold");
                }
                case "rcb" -> {}
                case "weight" -> weight(state, arguments);
                case "sort" -> arguments.flag("sort value");
                default -> {
                    while (arguments.peek().matches("uniform|[\\d.].*")) {
                        arguments.word("cut");
                    }
                }
            }
        } while (arguments.hasNext());
    }

    private static void weight(ScriptState state, Arguments arguments) {
        if (!arguments.choice("weight", "group", "neigh", "time", "var").equals("group")) {
            arguments.word("weight value");
            return;
        }
        for (int left = arguments.integer("number of groups", 1, Integer.SIZE); left > 0; left--) {
            state.group(arguments);
            arguments.real("weight value");
        }
    }
}
