package org.whirlmd.script;

import org.whirlmd.analysis.Quantity;
import org.whirlmd.analysis.Temperature;

/** {@code compute}, {@code compute_modify} and {@code uncompute}. Each family of styles adds its own to the registry. */
final class ComputeCommands {
    private ComputeCommands() {}

    static void register(Commands commands) {
        Styles<Quantity> styles = new Styles<>(commands, "compute", ComputeCommands::define);
        ThermodynamicComputes.register(styles);
        AtomComputes.register(styles);
        StructureComputes.register(styles);
        ChunkCompute.register(styles);
        ChunkComputes.register(styles);
        TermComputes.register(styles);
        ExtensionStyles.addComputes(styles);
        commands.add("compute_modify", ComputeCommands::modify).keywords("`extra/dof dynamic/dof`");
        commands.add("uncompute", (state, arguments) -> Analysis.of(state).remove(arguments.word("ID")));
    }

    private static void define(Styles<Quantity> styles, Definition definition) {
        Analysis.Compute compute =
                new Analysis.Compute(definition.style(), definition.group(), styles.make(definition));
        definition.analysis().add(definition.id(), compute);
        FixStates.of(definition.state()).restore(definition.id(), compute);
    }

    /** Only temperatures count degrees of freedom. Other styles count their atoms at every measurement. */
    private static void modify(ScriptState state, Arguments arguments) {
        Quantity quantity = Analysis.of(state).quantity(arguments.word("ID"));
        do {
            if (arguments
                    .choice("keyword", "extra/dof", "dynamic/dof", "extra", "dynamic")
                    .startsWith("extra")) {
                double removed = arguments.real("number of degrees of freedom");
                if (quantity instanceof Temperature temperature) {
                    temperature.setRemovedFreedom(removed);
                }
            } else {
                boolean recounts = arguments.flag("dynamic/dof value");
                if (quantity instanceof Temperature temperature) {
                    temperature.setRecounts(recounts);
                }
            }
        } while (arguments.hasNext());
    }
}
