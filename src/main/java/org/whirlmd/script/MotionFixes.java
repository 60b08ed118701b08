package org.whirlmd.script;

import org.whirlmd.Simulation;
import org.whirlmd.dynamics.Verlet;

/** {@code fix nve} and {@code fix enforce2d}. */
final class MotionFixes {
    private record Motion(boolean integrates, Runnable removal) implements FixAction {
        @Override
        public void remove() {
            removal.run();
        }
    }

    private MotionFixes() {}

    static void register(Styles<FixAction> styles) {
        styles.add("nve", "", fix -> {
            Simulation simulation = fix.state().simulation;
            Verlet verlet = new Verlet(fix.group());
            simulation.addFix(verlet);
            return new Motion(true, () -> simulation.removeFix(verlet));
        });
        styles.add("enforce2d", "", fix -> {
            Simulation simulation = fix.state().simulation;
            simulation.addPlanarConstraint(fix.group());
            return new Motion(false, () -> simulation.removePlanarConstraint(fix.group()));
        });
    }
}
