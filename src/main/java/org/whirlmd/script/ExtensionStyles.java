package org.whirlmd.script;

import org.whirlmd.Extension;
import org.whirlmd.Extensions;
import org.whirlmd.analysis.Quantity;
import org.whirlmd.dynamics.ExternalForce;
import org.whirlmd.dynamics.program.Fix;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Group;

/** The fixes and computes of other jars. They are added after Whirl's own. */
final class ExtensionStyles {
    private record Words(Definition definition) implements Extension.Request {
        @Override
        public AtomSystem system() {
            return definition.state().system();
        }

        @Override
        public Group group() {
            return definition.group();
        }

        @Override
        public boolean hasNext() {
            return definition.arguments().hasNext();
        }

        @Override
        public String word(String what) {
            return definition.arguments().word(what);
        }

        @Override
        public boolean take(String keyword) {
            return definition.arguments().take(keyword);
        }

        @Override
        public double number(String what) {
            return definition.arguments().real(what);
        }

        @Override
        public Value value(String what) {
            return FixValues.read(definition.state(), definition.arguments(), what);
        }
    }

    private ExtensionStyles() {}

    static void addFixes(Styles<FixAction> styles) {
        Extensions.addStyles(
                "fix",
                Extension::fixes,
                styles::has,
                (name, maker) -> styles.add(name, "", definition -> {
                    Fix fix = maker.apply(new Words(definition));
                    return fix instanceof ExternalForce force
                            ? new ForceAction(force, ForceAction.Output.ENERGY, ForceAction.Output.FORCES)
                            : FixAction.of(fix);
                }));
    }

    static void addComputes(Styles<Quantity> styles) {
        Extensions.addStyles(
                "compute",
                Extension::computes,
                styles::has,
                (name, maker) -> styles.add(name, "", definition -> maker.apply(new Words(definition))));
    }
}
