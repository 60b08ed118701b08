package org.whirlmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.dynamics.program.Value;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;

/** The worked example of a new fix. */
class HarmonicTrapTest {
    @Test
    void anAtomSwingsThroughTheTrap() {
        try (Simulation simulation =
                new Simulation(Units.LJ, Execution.defaults().withBackend(Backend.HOST))) {
            AtomSystem system = simulation
                    .createBox(Box.periodic(Vec3.ZERO, new Vec3(4, 4, 4)), 1)
                    .setMass(1, 1);
            system.atoms().add(1, 1, new Vec3(2, 1, 1));
            HarmonicTrap trap = new HarmonicTrap(Group.ALL, new Vec3(0.5, 1, 1), Value.of(4));
            trap.setCountsEnergy(true);
            simulation.addFix(new Verlet(Group.ALL));
            simulation.addFix(trap);
            simulation.run(300);

            double arm = 1.5 * Math.cos(2 * simulation.time());
            assertThat(system.atoms().unwrapped(0, system.box()).x()).isCloseTo(0.5 + arm, within(1e-4));
            assertThat(simulation.thermo().potentialEnergy()).isCloseTo(2 * arm * arm, within(1e-4));
            assertThat(trap.forces()).containsExactly(new double[] {-4 * arm, 0, 0}, within(1e-4));
        }
    }

    @Test
    void theManualShowsThisSource() throws IOException {
        String source = Files.readString(Path.of("src/test/java/org/whirlmd/HarmonicTrap.java"));
        assertThat(Files.readString(Path.of("docs/forces.md"))).contains(source.substring(source.indexOf("/**")));
    }
}
