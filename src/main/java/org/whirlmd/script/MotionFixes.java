package org.whirlmd.script;

import org.whirlmd.Simulation;
import org.whirlmd.dynamics.Verlet;

/** {@code fix nve} and {@code fix enforce2d}. */
final class MotionFixes {
    private MotionFixes() {}

    static void register(Styles<FixAction> styles) {
        styles.add("nve", "", fix -> FixAction.of(new Verlet(fix.group())));
        styles.add("enforce2d", "", fix -> {
            Simulation simulation = fix.state().simulation;
            simulation.addPlanarConstraint(fix.group());
            return new FixAction() {
                @Override
                public void remove() {
                    simulation.removePlanarConstraint(fix.group());
                }
            };
        });
    }
}
