package org.whirlmd.script;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.whirlmd.model.Boundary;
import org.whirlmd.model.Box;
import org.whirlmd.model.BoxEditor;
import org.whirlmd.model.Group;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** {@code change_box}. All changes are read first, as functions of the unit of length, and then made in order. */
final class ChangeBoxCommand {
    private final ScriptState state;
    private final Arguments arguments;
    private final Group group;
    private final BoxEditor editor;
    private final List<Consumer<Vec3>> changes = new ArrayList<>();
    /** The axes that make up for the latest change of a length. */
    private List<Integer> compensating = new ArrayList<>();

    private int latestAxis = -1;

    private ChangeBoxCommand(ScriptState state, Arguments arguments) {
        this.state = state;
        this.arguments = arguments;
        group = state.group(arguments);
        editor = new BoxEditor(state.system());
    }

    static void register(Commands commands) {
        commands.add("change_box", (state, arguments) -> new ChangeBoxCommand(state, arguments).execute())
                .keywords(
                        "`x y z` with `final delta scale volume`; `xy xz yz` with `final delta`; `boundary ortho triclinic set remap units`");
    }

    private void execute() {
        Vec3 unit = state.lattice.spacing();
        do {
            String keyword = arguments.choice(
                    "keyword",
                    "x",
                    "y",
                    "z",
                    "xy",
                    "xz",
                    "yz",
                    "boundary",
                    "ortho",
                    "triclinic",
                    "set",
                    "remap",
                    "units");
            latestAxis = keyword.length() == 1 ? latestAxis : -1;
            switch (keyword) {
                case "x", "y", "z" -> readLength(keyword.charAt(0) - 'x');
                case "xy", "xz", "yz" -> readTilt(List.of("xy", "xz", "yz").indexOf(keyword));
                case "boundary" -> {
                    List<Boundary> boundaries = SettingCommands.boundaries(arguments);
                    changes.add(_ -> editor.setBoundaries(boundaries));
                }
                case "ortho", "triclinic" -> changes.add(_ -> editor.setTriclinic(keyword.equals("triclinic")));
                case "set" -> changes.add(_ -> editor.mark());
                case "remap" -> changes.add(_ -> editor.remap(group));
                default -> unit = state.lengthUnits(arguments);
            }
        } while (arguments.hasNext());
        for (Consumer<Vec3> change : changes) {
            change.accept(unit);
        }
        if (editor.finish()) {
            state.log.line("WARNING: Image flags along a boundary that is no longer periodic are reset");
        }
        state.boundaries = editor.box().boundaries();
        state.log.line("Changed to " + CreationCommands.describe(editor.box()));
    }

    private void readLength(int axis) {
        String style = arguments.choice("kind of change", "final", "delta", "scale", "volume");
        if (style.equals("volume")) {
            if (latestAxis < 0 || latestAxis == axis || compensating.contains(axis)) {
                throw new WhirlException("'volume' must follow a change of length along another axis");
            }
            compensating.add(axis);
            return;
        }
        Consumer<Vec3> resize = style.equals("scale") ? scale(axis) : move(axis, style.equals("delta"));
        List<Integer> others = new ArrayList<>();
        compensating = others;
        latestAxis = axis;
        changes.add(unit -> {
            double volume = editor.box().volume();
            resize.accept(unit);
            editor.restoreVolume(others, volume);
        });
    }

    private Consumer<Vec3> scale(int axis) {
        double factor = arguments.real("scale factor");
        return _ -> editor.scale(axis, factor);
    }

    private Consumer<Vec3> move(int axis, boolean relative) {
        double lo = arguments.real("lower bound");
        double hi = arguments.real("upper bound");
        return unit -> {
            Box box = editor.box();
            editor.setBounds(
                    axis,
                    lo * unit.get(axis) + (relative ? box.lo().get(axis) : 0),
                    hi * unit.get(axis) + (relative ? box.hi().get(axis) : 0));
        };
    }

    private void readTilt(int component) {
        boolean relative = arguments.choice("kind of change", "final", "delta").equals("delta");
        double tilt = arguments.real("tilt");
        changes.add(unit -> editor.setTilt(
                component,
                tilt * (component == 2 ? unit.y() : unit.x())
                        + (relative ? editor.box().tilt().get(component) : 0)));
    }
}
