package org.whirlmd.script;

import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;

/** {@code fix} and {@code unfix}. */
final class FixCommands {
    /** A fix in force, with the action that takes it out of the simulation again. */
    record Fix(String style, Group group, Runnable removal) {}

    private FixCommands() {}

    static void register(Commands commands) {
        commands.add("fix", FixCommands::fix);
        commands.add("unfix", (state, arguments) -> remove(state, arguments.word("ID")));
    }

    private static void fix(ScriptState state, Arguments arguments) {
        String id = arguments.word("ID");
        Group group = state.group(arguments);
        String style = arguments.choice("style", "nve", "enforce2d");
        Fix replaced = state.fixes.get(id);
        if (replaced != null) {
            if (!replaced.style().equals(style)) {
                throw new WhirlException("The fix '" + id + "' has style " + replaced.style() + ": unfix it first");
            }
            remove(state, id);
        }
        state.fixes.put(id, new Fix(style, group, style.equals("nve") ? nve(state, group) : enforce2d(state, group)));
    }

    private static Runnable nve(ScriptState state, Group group) {
        state.simulation.addIntegrator(group);
        return () -> state.simulation.removeIntegrator(group);
    }

    private static Runnable enforce2d(ScriptState state, Group group) {
        state.simulation.addPlanarConstraint(group);
        return () -> state.simulation.removePlanarConstraint(group);
    }

    private static void remove(ScriptState state, String id) {
        ScriptState.find(state.fixes, "fix", id).removal().run();
        state.fixes.remove(id);
    }
}
