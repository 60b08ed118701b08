package org.whirlmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.whirlmd.dynamics.minimize.BoxRelaxation;
import org.whirlmd.dynamics.minimize.LineSearch;
import org.whirlmd.dynamics.minimize.Method;
import org.whirlmd.dynamics.minimize.Minimization;
import org.whirlmd.dynamics.minimize.Stop;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.force.LennardJones;
import org.whirlmd.model.AtomCreator;
import org.whirlmd.model.AtomSystem;
import org.whirlmd.model.Box;
import org.whirlmd.model.Group;
import org.whirlmd.model.Lattice;
import org.whirlmd.model.UnitCell;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.Velocities;

class MinimizationTest {
    private static final Execution HOST = Execution.defaults().withBackend(Backend.HOST);

    @Test
    void nearestNeighborsSettleAtTheMinimumOfThePairPotential() {
        try (Simulation simulation = new Simulation(Units.LJ, HOST)) {
            Lattice fcc = Lattice.atDensity(UnitCell.FCC, 0.8);
            AtomSystem system = simulation.createBox(Box.periodic(Vec3.ZERO, fcc.spacing()), 1);
            new AtomCreator(system.setMass(1, 1.0)).fill(fcc, 1);
            simulation.setPairPotential(new LennardJones(1.4).set(1, 1, 1.0, 1.0));
            simulation.addFix(BoxRelaxation.isotropic(system.box(), 0, 0.005));
            MinimizationReport report = simulation.minimize(Minimization.until(0, 1e-9, 1000, 10_000));

            assertThat(report.stop()).isEqualTo(Stop.FORCE_TOLERANCE);
            assertThat(report.run().placement().precision()).isEqualTo(Precision.DOUBLE);
            assertThat(simulation.step()).isEqualTo(report.iterations());
            assertThat(report.last().energy()).isCloseTo(-6 * 4, within(1e-12));
            assertThat(system.box().length(0)).isCloseTo(Math.sqrt(2) * Math.pow(2, 1 / 6.0), within(1e-11));
        }
    }

    @Property(tries = 12, seed = "5")
    void overlappingAtomsComeApartAndKeepTheirVelocities(@ForAll long seed, @ForAll LineSearch search) {
        try (Simulation simulation = new Simulation(Units.LJ, HOST)) {
            Random random = new Random(seed);
            AtomSystem system = simulation.createBox(Box.periodic(Vec3.ZERO, new Vec3(4, 4, 4)), 1);
            for (int id = 1; id <= 40; id++) {
                Vec3 point = new Vec3(random.nextDouble(4), random.nextDouble(4), random.nextDouble(4));
                system.atoms().add(id, 1, point);
                system.atoms().add(40 + id, 1, point.plus(new Vec3(1e-3, 0, 0)));
            }
            system.atoms().removeIf(atom -> system.atoms().ids()[atom] > 43);
            // Fast enough to count as a blow-up in a run.
            new Velocities(system.setMass(1, 1.0), Group.ALL).create(1e7, 1);
            double[] velocities = system.atoms().velocities().clone();
            simulation.setPairPotential(new LennardJones(2.5).set(1, 1, 1.0, 1.0));
            MinimizationReport report = simulation.minimize(
                    Minimization.until(0, 0, 200, 10_000).withMethod(new Method.ConjugateGradient(search)));

            assertThat(report.first().energy()).isGreaterThan(1e30);
            assertThat(report.last().energy()).isNegative();
            assertThat(simulation.thermo().potentialEnergy())
                    .isEqualTo(report.last().energy());
            assertThat(system.atoms().velocities()).isEqualTo(velocities);
        }
    }
}
