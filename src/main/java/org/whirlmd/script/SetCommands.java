package org.whirlmd.script;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.whirlmd.io.Numbers;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.ParkMiller;
import org.whirlmd.model.Ranks;
import org.whirlmd.model.Ranmar;
import org.whirlmd.model.Require;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.Vec3;

/** {@code mass} and {@code set}. */
final class SetCommands {
    private SetCommands() {}

    static void register(Commands commands) {
        commands.add("mass", (state, arguments) -> {
            AtomSystem system = state.system();
            Arguments.Range types = arguments.range("atom type", system.types());
            double mass = arguments.real("value");
            types.stream().forEach(type -> system.setMass(type, mass));
        });
        commands.add("set", SetCommands::set)
                .styles(0, "atom", "type", "mol", "group", "region")
                .keywords(
                        "`type type/fraction type/ratio type/subset x y z vx vy vz image charge mol bond angle dihedral improper`; values may be variables");
    }

    private static void set(ScriptState state, Arguments arguments) {
        AtomSystem system = state.system();
        Atoms atoms = system.atoms();
        int[] selected = selection(state, arguments);
        do {
            String keyword = arguments.choice(
                    "keyword",
                    "type",
                    "type/fraction",
                    "type/ratio",
                    "type/subset",
                    "x",
                    "y",
                    "z",
                    "vx",
                    "vy",
                    "vz",
                    "image",
                    "charge",
                    "mol",
                    "bond",
                    "angle",
                    "dihedral",
                    "improper");
            int count = selected.length;
            switch (keyword) {
                case "type" -> {
                    int[] types = integers(
                            state,
                            arguments.numbered(arguments.word("atom type")),
                            selected,
                            1,
                            system.types(),
                            "An atom type");
                    IntStream.range(0, types.length).forEach(rank -> atoms.types()[selected[rank]] = types[rank]);
                }
                case "type/fraction", "type/ratio", "type/subset" -> {
                    int type = arguments.type("atom type", system.types());
                    int[] changed = keyword.equals("type/fraction")
                            ? randomFraction(atoms, selected, arguments)
                            : exactSubset(system.ranks(), keyword, selected, arguments);
                    Arrays.stream(changed).forEach(atom -> atoms.types()[atom] = type);
                    count = changed.length;
                }
                case "charge" -> {
                    double[] charges = atoms.charges();
                    IntToDoubleFunction values = Selections.values(state, arguments.word("charge"));
                    Arrays.stream(selected).forEach(atom -> charges[atom] = values.applyAsDouble(atom));
                }
                case "mol" -> {
                    int[] molecules = atoms.molecules();
                    int[] ids = integers(
                            state, arguments.word("molecule id"), selected, 0, Integer.MAX_VALUE, "A molecule id");
                    IntStream.range(0, ids.length).forEach(rank -> molecules[selected[rank]] = ids[rank]);
                }
                case "bond", "angle", "dihedral", "improper" ->
                    count = TopologyCommands.setTypes(
                            state, TermKind.starting(keyword).orElseThrow(), selected, arguments);
                case "image" -> images(state, selected, arguments);
                default -> {
                    double[] target = keyword.startsWith("v") ? atoms.velocities() : atoms.positions();
                    int axis = keyword.charAt(keyword.length() - 1) - 'x';
                    IntToDoubleFunction values = Selections.values(state, arguments.word(keyword + " value"));
                    Arrays.stream(selected).forEach(atom -> target[3 * atom + axis] = values.applyAsDouble(atom));
                }
            }
            state.log.line("  " + system.ranks().sum(count) + " settings made for " + keyword);
        } while (arguments.hasNext());
    }

    private static int[] selection(ScriptState state, Arguments arguments) {
        AtomSystem system = state.system();
        String style = arguments.choice("style", "atom", "type", "mol", "group", "region");
        return switch (style) {
            case "group" -> system.members(state.group(arguments));
            case "mol" -> {
                int[] molecules = system.atoms().molecules();
                Arguments.Range range = arguments.take("0")
                        ? new Arguments.Range(0, 0)
                        : arguments.range("molecule id", Integer.MAX_VALUE);
                yield system.select(atom -> range.contains(molecules[atom]));
            }
            case "region" -> system.select(system.within(state.region(arguments)));
            default -> {
                boolean byId = style.equals("atom");
                Arguments.Range range = arguments.range(style, byId ? Integer.MAX_VALUE : system.types());
                int[] values = byId ? system.atoms().ids() : system.atoms().types();
                yield system.select(atom -> range.contains(values[atom]));
            }
        };
    }

    /** Each atom's draw depends on its position alone, so the choice is independent of the order of atoms. */
    private static int[] randomFraction(Atoms atoms, int[] selected, Arguments arguments) {
        double fraction = Selections.fraction(arguments);
        ParkMiller random = new ParkMiller(arguments.seed());
        return Arrays.stream(selected)
                .filter(atom ->
                        random.restartAt(Vec3.at(atoms.positions(), atom)).uniform() <= fraction)
                .toArray();
    }

    private static int[] exactSubset(Ranks ranks, String keyword, int[] selected, Arguments arguments) {
        long count = keyword.equals("type/ratio")
                ? (long) (Selections.fraction(arguments) * ranks.sum(selected.length))
                : arguments.integer("number of atoms");
        return new Ranmar(arguments.seed()).subset(ranks, selected, count);
    }

    private static void images(ScriptState state, int[] selected, Arguments arguments) {
        AtomSystem system = state.system();
        for (int axis = 0; axis < 3; axis++) {
            if (!arguments.take("NULL")) {
                int limit = system.box().isPeriodic(axis) ? Integer.MAX_VALUE / 2 : 0;
                int[] flags = integers(
                        state,
                        arguments.word("image flag"),
                        selected,
                        -limit,
                        limit,
                        "An image flag along " + "xyz".charAt(axis));
                for (int rank = 0; rank < flags.length; rank++) {
                    system.atoms().images()[3 * selected[rank] + axis] = flags[rank];
                }
            }
        }
    }

    /** One for each selected atom. A variable's values lose their fractions. */
    private static int[] integers(ScriptState state, String word, int[] selected, int min, int max, String what) {
        String number =
                word.startsWith("v_") ? word : Integer.toString(Require.between(Numbers.integer(word), min, max, what));
        IntToDoubleFunction values = Selections.values(state, number);
        return state.system()
                .ranks()
                .agree(() -> Arrays.stream(selected)
                        .map(atom -> Require.between((long) values.applyAsDouble(atom), min, max, what))
                        .toArray());
    }
}
