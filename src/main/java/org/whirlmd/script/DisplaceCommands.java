package org.whirlmd.script;

import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import org.whirlmd.model.AtomEditor;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Group;
import org.whirlmd.model.Rotation;
import org.whirlmd.model.TermKind;
import org.whirlmd.model.TopologyEditor;
import org.whirlmd.model.Vec3;

/** {@code displace_atoms} and {@code replicate}. The unit of length comes last, so moves are read as functions of it. */
final class DisplaceCommands {
    private final ScriptState state;
    private final Arguments arguments;
    private final Group group;
    private final AtomEditor editor;

    private DisplaceCommands(ScriptState state, Arguments arguments) {
        this.state = state;
        this.arguments = arguments;
        group = state.group(arguments);
        editor = new AtomEditor(state.system());
    }

    static void register(Commands commands) {
        commands.add("displace_atoms", (state, arguments) -> new DisplaceCommands(state, arguments).displace())
                .styles(1, "move", "ramp", "random", "rotate")
                .keywords("`units`");
        commands.add("replicate", DisplaceCommands::replicate).keywords("`bbox bond/periodic`");
    }

    private void displace() {
        Consumer<Vec3> action = switch (arguments.choice("style", "move", "ramp", "random", "rotate")) {
            case "move" -> move();
            case "ramp" -> ramp();
            case "random" -> {
                Vec3 reach = arguments.vector("reach");
                int seed = arguments.seed();
                yield unit -> editor.shake(group, reach.times(unit), seed);
            }
            default -> {
                Vec3 origin = arguments.vector("point on the axis");
                Vec3 axis = arguments.vector("axis");
                double radians = Math.PI * arguments.real("angle") / 180;
                yield unit -> editor.rotate(group, new Rotation(origin.times(unit), axis, radians));
            }
        };
        Vec3 unit = arguments.take("units") ? state.lengthUnits(arguments) : state.lattice.spacing();
        arguments.end();
        action.accept(unit);
    }

    /** One axis after another, as in LAMMPS: a formula for y sees the new x, which is not wrapped yet. */
    private Consumer<Vec3> move() {
        String[] words = {arguments.word("x distance"), arguments.word("y distance"), arguments.word("z distance")};
        return unit -> {
            for (int axis = 0; axis < 3; axis++) {
                IntToDoubleFunction distance = Selections.values(state, words[axis]);
                double scale = unit.get(axis);
                editor.slide(group, axis, atom -> distance.applyAsDouble(atom) * scale);
            }
            state.system().settle();
        };
    }

    private Consumer<Vec3> ramp() {
        int direction = arguments.axis("direction");
        Ramp given = Ramp.read(arguments, "displacement");
        double[] positions = state.system().atoms().positions();
        return unit -> {
            Ramp ramp = given.scaled(unit, direction);
            editor.slide(group, direction, atom -> ramp.at(positions, atom));
            state.system().settle();
        };
    }

    private static void replicate(ScriptState state, Arguments arguments) {
        AtomSystem system = state.system();
        int[] copies = new int[3];
        for (int axis = 0; axis < 3; axis++) {
            copies[axis] = arguments.integer("number of copies", 1, Integer.MAX_VALUE);
        }
        // The keyword bbox only picks an algorithm.
        boolean rejoins = false;
        while (arguments.hasNext()) {
            rejoins |= arguments.choice("keyword", "bbox", "bond/periodic").equals("bond/periodic");
        }
        long torn = rejoins || system.count(TermKind.BOND) == 0 ? 0 : new TopologyEditor(system).tornBonds(copies);
        if (torn > 0) {
            state.log.line("WARNING: By their image flags, " + torn
                    + " bonds are longer than half the box, and their copies will be too;"
                    + " the keyword bond/periodic would join the nearest images");
        }
        new AtomEditor(system).replicate(copies[0], copies[1], copies[2], rejoins);
        state.log.line("Replicated to " + system.atomCount() + " atoms, " + CreationCommands.describe(system.box()));
        ProcessCommands.layOut(state);
    }
}
