package org.whirlmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.dynamics.Verlet;
import org.whirlmd.dynamics.minimize.Minimization;
import org.whirlmd.engine.Target;
import org.whirlmd.execution.Execution;
import org.whirlmd.model.Group;
import org.whirlmd.model.Units;
import org.whirlmd.model.Vec3;
import org.whirlmd.model.WhirlException;

/** What a program that imports Whirl relies on. */
class LibraryTest {
    private static Simulation liquid(Execution execution, int seed) {
        Simulation simulation = new Simulation(Units.LJ, execution);
        simulation.command("""
                lattice fcc 0.8442
                region cube block 0 4 0 4 0 4
                create_box 1 cube
                create_atoms 1 box
                mass 1 1.0
                pair_style lj/cut &
                    2.5
                pair_coeff 1 1 1.0 1.0
                velocity all create 3.0 %d
                """.formatted(seed));
        return simulation;
    }

    private static Simulation moving() {
        Simulation simulation = liquid(Execution.defaults(), 1);
        simulation.addFix(new Verlet(Group.ALL));
        return simulation;
    }

    @Test
    void commandsTakePartInRunsThatJavaStarts(@TempDir Path folder) throws IOException {
        Path dump = folder.resolve("atoms.xyz");
        StringBuilder output = new StringBuilder();
        try (Simulation mixed = moving();
                Simulation scripted = liquid(Execution.defaults(), 1)) {
            mixed.setCommandOutput(output::append);
            mixed.command("fix bath all langevin 2 1 0.5 7\ncompute moved all msd\ndump d all xyz 10 " + dump);
            mixed.run(20);
            scripted.command("fix move all nve\nfix bath all langevin 2 1 0.5 7\nrun 20");
            assertThat(mixed.positions()).containsExactly(scripted.positions(), within(1e-9));
            assertThat(mixed.evaluate("temp")).isCloseTo(mixed.thermo().temperature(), within(1e-12));
            mixed.addObserver(Observer.every(
                    5, now -> assertThat(now.evaluate("c_moved[4]")).isPositive()));
            mixed.run(5);
            mixed.command("undump d");
            assertThat(mixed.minimize(Minimization.until(0, 0, 3, 100)).iterations())
                    .isEqualTo(3);
        }
        assertThat(Files.readAllLines(dump)).hasSize(3 * 258);
        assertThat(output).contains("Step");
    }

    @Test
    void theShellIsOffUntilItIsAllowed(@TempDir Path folder) {
        Path made = folder.resolve("made");
        try (Simulation simulation = new Simulation(Units.LJ)) {
            assertThatThrownBy(() -> simulation.command("print ok\nshell mkdir " + made))
                    .isInstanceOf(WhirlException.class)
                    .hasMessageContainingAll("command:2", "shell");
            assertThat(made).doesNotExist();
            simulation.allowShell(true);
            simulation.command("shell mkdir " + made);
            assertThat(made).isDirectory();
        }
    }

    @Test
    void arraysGoOutAndBackInTheOrderOfTheIds() {
        try (Simulation simulation = moving()) {
            simulation.command("group first id 1:5\ndelete_atoms group first compress no");
            simulation.run(200);
            double[] wrapped = simulation.positions(),
                    unwrapped = simulation.unwrappedPositions(),
                    forces = simulation.forces();
            assertThat(simulation.ids()).hasSize(251).isSorted().startsWith(6);
            assertThat(wrapped[3]).isEqualTo(simulation.evaluate("x[7]"));
            assertThat(unwrapped).isNotEqualTo(wrapped);
            for (double[] positions : List.of(wrapped, unwrapped)) {
                simulation.setPositions(positions);
                assertThat(simulation.unwrappedPositions()).containsExactly(unwrapped, within(1e-12));
            }
            assertThatThrownBy(simulation::forces).hasMessageContaining("after a run");
            simulation.setVelocities(forces);
            simulation.run(0);
            assertThat(simulation.velocities()).isEqualTo(forces);
            assertThat(simulation.forces()).containsExactly(forces, within(2e-3));
        }
    }

    @Test
    void misuseIsNamedAndChangesNothing() {
        Simulation simulation = moving();
        double[] positions = simulation.positions(), spoilt = new double[positions.length];
        spoilt[spoilt.length - 1] = Double.NaN;
        assertThatThrownBy(() -> simulation.setPositions(new double[5])).hasMessageContainingAll("768", "has 5");
        assertThatThrownBy(() -> simulation.setPositions(spoilt)).hasMessageContainingAll("atom 256", "NaN");
        simulation.close();
        assertThatThrownBy(() -> simulation.run(1)).hasMessageContaining("closed");
        assertThatThrownBy(() -> simulation.command("run 1")).hasMessageContaining("closed");
        assertThat(simulation.positions()).isEqualTo(positions);
    }

    @Test
    void bondedAtomsNeedIdsOfTheirOwn() {
        try (Simulation simulation = new Simulation(Units.LJ)) {
            simulation.command("""
        atom_style bond
        region cube block 0 9 0 9 0 9
        create_box 1 cube bond/types 1
        mass 1 1.0
        create_atoms 1 single 1 1 1
        create_atoms 1 single 2 1 1
        bond_style harmonic
        bond_coeff 1 1.0 1.0
        create_bonds single/bond 1 1 2
        """);
            simulation.system().atoms().add(2, 1, new Vec3(5, 5, 5));
            assertThatThrownBy(() -> simulation.run(0)).hasMessageContaining("Several atoms have the id 2");
        }
    }

    @Test
    void aCancelledRunEndsAtAWholeStepFromWhichAnotherGoesOn() {
        try (Simulation cancelled = moving();
                Simulation whole = moving()) {
            cancelled.addObserver(Observer.every(
                    1_000_000, now -> CompletableFuture.runAsync(now::cancel).join()));
            assertThatThrownBy(() -> cancelled.command("run 1000000000\nprint never"))
                    .isInstanceOf(CancellationException.class);
            assertThatThrownBy(() -> cancelled.run(1_000_000_000, _ -> cancelled.cancel()))
                    .isInstanceOf(CancellationException.class);
            assertThat(cancelled.step()).isBetween(1L, 20_000L);
            whole.addObserver(Observer.every(cancelled.step(), now -> {
                if (now.step() > 0) {
                    now.stop();
                }
            }));
            whole.run(1_000_000_000);
            assertThat(cancelled.velocities()).isEqualTo(whole.velocities());
            assertThat(cancelled.run(10).steps()).isEqualTo(10);
        }
    }

    @Test
    void anInterruptCancelsARunAndStaysSet() {
        try (Simulation simulation = moving()) {
            assertThatThrownBy(() -> simulation.run(
                            1_000_000_000, _ -> Thread.currentThread().interrupt()))
                    .isInstanceOf(CancellationException.class);
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    static Stream<Target> targets() {
        return Target.all().stream().filter(target -> target.toString().matches("(host rows|device), MIXED"));
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("targets")
    void simulationsOnDifferentThreadsLeaveEachOtherAlone(Target target) {
        try (var threads = Executors.newCachedThreadPool()) {
            List<CompletableFuture<double[]>> runs = Stream.of(1, 2, 1)
                    .map(seed -> CompletableFuture.supplyAsync(
                            () -> {
                                try (Simulation simulation = liquid(target.execution(), seed)) {
                                    simulation.command("fix move all nve\nrun 500");
                                    return simulation.positions();
                                }
                            },
                            threads))
                    .toList();
            assertThat(runs.getFirst().join())
                    .isEqualTo(runs.getLast().join())
                    .isNotEqualTo(runs.get(1).join());
        }
    }
}
