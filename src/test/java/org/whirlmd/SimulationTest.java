package org.whirlmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.whirlmd.dynamics.Verlet;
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

class SimulationTest {
    private static Simulation melt() {
        Simulation simulation = new Simulation(
                Units.LJ, Execution.defaults().withBackend(Backend.HOST).withPrecision(Precision.DOUBLE));
        Lattice fcc = Lattice.atDensity(UnitCell.FCC, 0.8442);
        AtomSystem system =
                simulation.createBox(Box.periodic(Vec3.ZERO, fcc.spacing().times(4)), 1);
        new AtomCreator(system.setMass(1, 1)).fill(fcc, 1);
        new Velocities(system, Group.ALL).create(1.44, 52817);
        simulation.setPairPotential(new LennardJones(2.5).set(1, 1, 1, 1));
        simulation.addFix(new Verlet(Group.ALL));
        return simulation;
    }

    @Test
    void observersSeeEachDueStepOnceWithCurrentAtoms() {
        try (Simulation simulation = melt()) {
            AtomSystem system = simulation.system();
            List<Long> steps = new ArrayList<>();
            simulation.addObserver(Observer.every(10, now -> {
                steps.add(now.step());
                assertThat(new Velocities(system, Group.ALL).temperature())
                        .isCloseTo(now.thermo().temperature(), within(1e-12));
            }));
            List<Long> progress = new ArrayList<>();
            simulation.run(20);
            simulation.run(15, progress::add);
            assertThat(steps).containsExactly(0L, 10L, 20L, 30L);
            assertThat(progress).isSorted().endsWith(15L);
        }
    }

    @Test
    void aRunThatAnObserverEndsCanGoOn() {
        try (Simulation whole = melt();
                Simulation interrupted = melt()) {
            whole.run(30);
            interrupted.addObserver(Observer.every(20, now -> {
                if (now.step() > 0) {
                    now.setTimestep(1);
                }
            }));
            assertThatThrownBy(() -> interrupted.run(30)).hasMessageContaining("during a run");
            interrupted.run(10);
            assertThat(interrupted.thermo().pressure()).isCloseTo(whole.thermo().pressure(), within(1e-10));
        }
    }

    @Test
    void timeAddsUpOverChangesOfTheStep() {
        try (Simulation simulation = melt()) {
            simulation.run(4);
            simulation.setTimestep(0.001);
            simulation.run(3);
            assertThat(simulation.time()).isCloseTo(0.023, within(1e-15));
        }
    }

    @Test
    void aClosedSimulationDoesNotRun() {
        Simulation simulation = melt();
        simulation.close();
        assertThatThrownBy(() -> simulation.run(1)).hasMessageContaining("closed");
    }
}
