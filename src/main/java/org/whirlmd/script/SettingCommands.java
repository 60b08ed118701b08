package org.whirlmd.script;

import java.util.List;
import org.whirlmd.model.AtomStyle;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/** Settings of the whole simulation, and the hints that cannot change a result. */
final class SettingCommands {
    private SettingCommands() {}

    static void register(Commands commands) {
        commands.add("units", (state, arguments) -> state.simulation.setUnits(arguments.choice("style", Units.class)))
                .styles(0, "lj", "real", "metal", "si", "cgs", "electron", "micro", "nano");
        commands.add("dimension", (state, arguments) -> {
            state.requireNoBox();
            state.dimension = arguments.integer("value", 2, 3);
        });
        commands.add("boundary", (state, arguments) -> {
            state.requireNoBox();
            state.boundaries = boundaries(arguments);
        });
        commands.add("timestep", (state, arguments) -> state.simulation.setTimestep(arguments.real("value")));
        commands.add("neighbor", (state, arguments) -> {
                    state.simulation.setSkinHint(arguments.real("skin"));
                    arguments.choice("style", "bin", "nsq", "multi");
                })
                .keywords("Hints: the skin, `bin nsq multi`");
        commands.add("neigh_modify", SettingCommands::modifyNeighbors)
                .keywords(
                        "`exclude type`, `exclude group`, `exclude molecule/intra`, `exclude molecule/inter`, `exclude none`; hints: `every delay check once cluster one page binsize`");
        commands.add("atom_modify", (state, arguments) -> storageHints(arguments))
                .keywords("Hints: `map sort first`, `id yes`");
        commands.add("newton", (state, arguments) -> {
            arguments.flag("pair setting");
            if (arguments.hasNext()) {
                arguments.flag("bond setting");
            }
        });
    }

    static List<Boundary> boundaries(Arguments arguments) {
        return List.of(boundary(arguments), boundary(arguments), boundary(arguments));
    }

    private static Boundary boundary(Arguments arguments) {
        String word = arguments.word("style for each of x, y and z");
        if (!word.matches("[pfsm]{1,2}")) {
            throw arguments.unsupported("style", word);
        }
        return Boundary.of(word);
    }

    private static void modifyNeighbors(ScriptState state, Arguments arguments) {
        do {
            String keyword = arguments.choice(
                    "keyword", "exclude", "every", "delay", "check", "once", "cluster", "one", "page", "binsize");
            switch (keyword) {
                case "exclude" -> exclude(state, arguments);
                case "check", "once", "cluster" -> arguments.flag(keyword + " value");
                case "binsize" -> arguments.real("bin size");
                default -> arguments.integer(keyword + " value", keyword.equals("delay") ? 0 : 1, Integer.MAX_VALUE);
            }
        } while (arguments.hasNext());
    }

    private static void exclude(ScriptState state, Arguments arguments) {
        AtomSystem system = state.system();
        switch (arguments.choice("exclusion", "type", "group", "molecule/intra", "molecule/inter", "none")) {
            case "molecule/intra" -> excludeMolecules(state, arguments, true);
            case "molecule/inter" -> excludeMolecules(state, arguments, false);
            case "type" ->
                system.exclusions()
                        .excludeTypes(
                                arguments.type("atom type", system.types()),
                                arguments.type("atom type", system.types()));
            case "group" -> system.exclusions().excludeGroups(state.group(arguments), state.group(arguments));
            default -> system.exclusions().clear();
        }
    }

    private static void excludeMolecules(ScriptState state, Arguments arguments, boolean within) {
        AtomStyle style = state.system().atoms().style();
        if (!style.hasMolecules()) {
            throw new WhirlException("Atom style " + style.spelling() + " has no molecules to exclude");
        }
        state.system().exclusions().excludeMolecules(state.group(arguments), within);
    }

    private static void storageHints(Arguments arguments) {
        do {
            switch (arguments.choice("keyword", "id", "map", "first", "sort")) {
                case "first" -> arguments.word("group");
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
