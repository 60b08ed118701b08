package org.whirlmd.script;

import java.util.Arrays;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Atoms;
import org.whirlmd.model.ParkMiller;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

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
        commands.add("set", SetCommands::set);
    }

    private static void set(ScriptState state, Arguments arguments) {
        AtomSystem system = state.system();
        Atoms atoms = system.atoms();
        int[] selected = selection(state, arguments);
        do {
            String keyword =
                    arguments.choice("keyword", "type", "type/fraction", "x", "y", "z", "vx", "vy", "vz", "image");
            int[] changed = selected;
            switch (keyword) {
                case "type", "type/fraction" -> {
                    int type = arguments.integer("atom type", 1, system.types());
                    changed = keyword.equals("type") ? selected : randomFraction(atoms, selected, arguments);
                    Arrays.stream(changed).forEach(atom -> atoms.types()[atom] = type);
                }
                case "image" -> images(system, selected, arguments);
                default -> {
                    double[] target = keyword.startsWith("v") ? atoms.velocities() : atoms.positions();
                    int axis = keyword.charAt(keyword.length() - 1) - 'x';
                    double value = arguments.real(keyword + " value");
                    Arrays.stream(selected).forEach(atom -> target[3 * atom + axis] = value);
                }
            }
            state.log.line("  " + changed.length + " settings made for " + keyword);
        } while (arguments.hasNext());
    }

    private static int[] selection(ScriptState state, Arguments arguments) {
        AtomSystem system = state.system();
        String style = arguments.choice("style", "atom", "type", "group", "region");
        return switch (style) {
            case "group" -> system.members(state.group(arguments));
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
        double fraction = arguments.real("fraction");
        if (fraction < 0 || fraction > 1) {
            throw new WhirlException("The fraction must be from 0 to 1, not " + fraction);
        }
        ParkMiller random = new ParkMiller(arguments.seed());
        return Arrays.stream(selected)
                .filter(atom ->
                        random.restartAt(Vec3.at(atoms.positions(), atom)).uniform() <= fraction)
                .toArray();
    }

    private static void images(AtomSystem system, int[] selected, Arguments arguments) {
        for (int axis = 0; axis < 3; axis++) {
            if (!arguments.take("NULL")) {
                int limit = system.box().isPeriodic(axis) ? Integer.MAX_VALUE / 2 : 0;
                int image = arguments.integer("image flag", -limit, limit);
                for (int atom : selected) {
                    system.atoms().images()[3 * atom + axis] = image;
                }
            }
        }
    }
}
