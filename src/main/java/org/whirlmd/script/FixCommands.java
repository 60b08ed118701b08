package org.whirlmd.script;

import java.util.List;
import org.whirlmd.model.Group;
import org.whirlmd.model.WhirlException;

/** {@code fix}, {@code fix_modify} and {@code unfix}. Each family of styles adds its own to the registry. */
final class FixCommands {
    /** A fix in force. */
    record Fix(String style, Group group, FixAction action) {}

    private FixCommands() {}

    static void register(Commands commands) {
        Styles<FixAction> styles = new Styles<>(commands, "fix", FixCommands::define);
        MotionFixes.register(styles);
        ShakeFix.register(styles);
        RigidFix.register(styles);
        ForceFixes.register(styles);
        WallFixes.register(styles);
        MoveFix.register(styles);
        SteeringFixes.register(styles);
        NoseHooverFix.register(styles);
        ThermostatFixes.register(styles);
        BerendsenBarostatFix.register(styles);
        DeformFix.register(styles);
        TimeAverageFix.register(styles);
        AtomAverageFix.register(styles);
        ChunkAverageFix.register(styles);
        HistogramFix.register(styles);
        CorrelationFix.register(styles);
        PrintFix.register(styles);
        HaltFix.register(styles);
        VectorFix.register(styles);
        ControllerFix.register(styles);
        BalanceFix.register(styles);
        BoxRelaxFix.register(styles);
        ExtensionStyles.addFixes(styles);
        commands.add("fix_modify", FixCommands::modify)
                .keywords("Those of the fix's style; `dynamic/dof`, `respa 0`, `energy no`, `virial no`");
        commands.add("unfix", (state, arguments) -> {
            String id = arguments.word("ID");
            retire(ScriptState.find(state.fixes, "fix", id));
            state.fixes.remove(id);
        });
    }

    /** A fix that replaces another keeps its place in the order. */
    private static void define(Styles<FixAction> styles, Definition definition) {
        ScriptState state = definition.state();
        state.part(FixTurns.class, FixTurns::new);
        Fix replaced = state.fixes.get(definition.id());
        if (replaced != null) {
            if (!replaced.style().equals(definition.style())) {
                throw new WhirlException(
                        "The fix '" + definition.id() + "' has style " + replaced.style() + ": unfix it first");
            }
            retire(replaced);
        }
        try {
            Fix fix = new Fix(definition.style(), definition.group(), styles.make(definition));
            state.fixes.put(definition.id(), fix);
            FixStates.of(state).restore(definition.id(), fix);
        } catch (WhirlException e) {
            state.fixes.remove(definition.id());
            throw e;
        }
    }

    private static void retire(Fix fix) {
        fix.action().remove();
        fix.action().close();
    }

    private static void modify(ScriptState state, Arguments arguments) {
        Fix fix = ScriptState.find(state.fixes, "fix", arguments.word("ID"));
        do {
            String keyword = arguments.word("keyword");
            if (!fix.action().modify(keyword, arguments) && !readHarmless(keyword, arguments)) {
                throw new WhirlException(arguments.unknown(keyword).getMessage() + " for fix style " + fix.style());
            }
        } while (arguments.hasNext());
    }

    /** Reads a setting that changes nothing for a style that does not have it. */
    private static boolean readHarmless(String keyword, Arguments arguments) {
        switch (keyword) {
            case "dynamic/dof" -> arguments.flag("dynamic/dof value");
            case "respa" -> arguments.integer("respa level", 0, 0);
            default -> {
                return List.of("energy", "virial").contains(keyword) && !arguments.flag(keyword + " value");
            }
        }
        return true;
    }
}
