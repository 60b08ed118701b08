package org.whirlmd.script;

import java.util.List;
import java.util.stream.Stream;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Boundary.Face;
import org.whirlmd.model.Units;

/** Settings of the whole simulation, and the hints that cannot change a result. */
final class SettingCommands {
    private SettingCommands() {}

    static void register(Commands commands) {
        commands.add("units", (state, arguments) -> state.simulation.setUnits(arguments.choice("style", Units.class)));
        commands.add("dimension", (state, arguments) -> {
            state.requireNoBox();
            state.dimension = arguments.integer("value", 2, 3);
        });
        commands.add("boundary", (state, arguments) -> {
            state.requireNoBox();
            state.boundaries = List.of(boundary(arguments), boundary(arguments), boundary(arguments));
        });
        commands.add("atom_style", (state, arguments) -> {
            state.requireNoBox();
            arguments.choice("style", "atomic");
        });
        commands.add("timestep", (state, arguments) -> state.simulation.setTimestep(arguments.real("value")));
        commands.add("neighbor", (state, arguments) -> {
            state.simulation.setSkinHint(arguments.real("skin"));
            arguments.choice("style", "bin", "nsq", "multi");
        });
        commands.add("neigh_modify", (state, arguments) -> neighborHints(arguments));
        commands.add("atom_modify", (state, arguments) -> storageHints(arguments));
        commands.add("newton", (state, arguments) -> {
            arguments.flag("pair setting");
            if (arguments.hasNext()) {
                arguments.flag("bond setting");
            }
        });
    }

    private static Boundary boundary(Arguments arguments) {
        String word = arguments.word("style for each of x, y and z");
        if (!word.matches("[pfsm]{1,2}")) {
            throw arguments.unsupported("style", word);
        }
        return new Boundary(face(word.charAt(0)), face(word.charAt(word.length() - 1)));
    }

    private static Face face(char letter) {
        return Stream.of(Face.values())
                .filter(face -> face.letter() == letter)
                .findFirst()
                .orElseThrow();
    }

    private static void neighborHints(Arguments arguments) {
        do {
            String keyword = arguments.choice("keyword", "every", "delay", "check", "one", "page", "binsize");
            switch (keyword) {
                case "check" -> arguments.flag("check value");
                case "binsize" -> arguments.real("bin size");
                default -> arguments.integer(keyword + " value", keyword.equals("delay") ? 0 : 1, Integer.MAX_VALUE);
            }
        } while (arguments.hasNext());
    }

    private static void storageHints(Arguments arguments) {
        do {
            switch (arguments.choice("keyword", "id", "map", "sort")) {
                case "id" -> arguments.choice("id value", "yes");
                case "map" -> arguments.choice("map style", "yes", "array", "hash");
                default -> {
                    arguments.integer("sort interval", 0, Integer.MAX_VALUE);
                    arguments.real("bin size");
                }
            }
        } while (arguments.hasNext());
    }
}
