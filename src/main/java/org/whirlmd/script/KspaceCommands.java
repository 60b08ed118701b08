package org.whirlmd.script;

import java.util.List;
import java.util.Locale;
import java.util.function.IntSupplier;
import org.whirlmd.force.kspace.Kspace;
import org.whirlmd.model.Require;
import org.whirlmd.model.WhirlException;

/** {@code kspace_style} and {@code kspace_modify}. */
final class KspaceCommands {
    private static final String SETTINGS = "gewald mesh order kmax/ewald slab compute diff force";
    /** These steer how LAMMPS spreads its work over processes, or what it prints. */
    private static final String HINTS = "minorder overlap collective nonblocking fftbench";

    private KspaceCommands() {}

    static void register(Commands commands) {
        commands.add("kspace_style", KspaceCommands::choose)
                .styles(0, "none", "ewald", "pppm", "pppm/cg", "pppm/tip4p");
        commands.add("kspace_modify", KspaceCommands::modify)
                .keywords("`" + SETTINGS + "`; without effect: `" + HINTS + "`");
    }

    /** Logs what has been chosen for the run that is starting. */
    static void report(ScriptState state) {
        state.simulation.kspacePlan().ifPresent(plan -> {
            plan.warnings().forEach(warning -> state.log.line("WARNING: " + warning));
            boolean mesh = state.simulation.kspace().orElseThrow().method() == Kspace.Method.PPPM;
            state.log.line(String.format(
                    Locale.ROOT,
                    "Kspace: gewald %.8g, %s %s, estimated relative force error %.2g",
                    plan.alpha(),
                    mesh ? "mesh" : "kmax/ewald",
                    plan.counts(),
                    plan.error()));
        });
    }

    private static void choose(ScriptState state, Arguments arguments) {
        String style = arguments.choice("style", "none", "ewald", "pppm", "pppm/cg", "pppm/tip4p");
        Kspace.Method method = style.equals("ewald") ? Kspace.Method.EWALD : Kspace.Method.PPPM;
        state.simulation.setKspace(
                style.equals("none") ? null : new Kspace(method, Math.abs(arguments.real("accuracy"))));
        // Charges below this threshold may be skipped, and counting them too is no less right.
        if (style.equals("pppm/cg") && arguments.hasNext()) {
            Require.notNegative(arguments.real("smallest charge"), "The smallest charge");
        }
    }

    private static void modify(ScriptState state, Arguments arguments) {
        Kspace kspace = state.simulation
                .kspace()
                .orElseThrow(() -> new WhirlException("kspace_modify needs a kspace_style first"));
        do {
            String keyword = arguments.choice("keyword", (SETTINGS + " " + HINTS).split(" ", -1));
            IntSupplier count = () -> arguments.integer(keyword, 0, Integer.MAX_VALUE);
            switch (keyword) {
                case "gewald" -> kspace.setAlpha(arguments.real("gewald value"));
                case "mesh" -> kspace.setMesh(count.getAsInt(), count.getAsInt(), count.getAsInt());
                case "order" -> kspace.setOrder(count.getAsInt());
                case "kmax/ewald" -> kspace.setWaves(count.getAsInt(), count.getAsInt(), count.getAsInt());
                case "slab" -> kspace.setSlab(slab(arguments));
                case "compute" -> kspace.setComputed(arguments.flag("compute value"));
                case "diff" -> kspace.setDifferentiation(arguments.choice("diff value", Kspace.Differentiation.class));
                case "force" -> kspace.setForceAccuracy(Math.max(0, arguments.real("force value")));
                case "minorder" -> arguments.integer(keyword, Kspace.LEAST_ORDER, Kspace.MOST_ORDER);
                default -> arguments.flag(keyword + " value");
            }
        } while (arguments.hasNext());
    }

    private static double slab(Arguments arguments) {
        if (List.of("nozforce", "ew2d", "auto").contains(arguments.peek())) {
            throw arguments.unsupported("slab value", arguments.peek());
        }
        double heights = arguments.real("slab value");
        if (!(heights > 1)) {
            throw new WhirlException("The kspace slab factor must be above 1, not " + heights);
        }
        return heights;
    }
}
