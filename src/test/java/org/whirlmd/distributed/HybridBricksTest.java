package org.whirlmd.distributed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.RunReport;
import org.whirlmd.model.Units;

/** Each process splits its brick between a device and its host. */
@EnabledIf("org.whirlmd.engine.Target#hasTornado")
class HybridBricksTest {
    private static final Execution HOST = DomainsTest.HOST;

    private static final String METAL = """
            units metal
            lattice fcc 3.615
            region cell block 0 4 0 4 0 24
            create_box 1 cell
            create_atoms 1 box
            pair_style eam/alloy
            pair_coeff * * ${potential} Cu
            velocity all create 1600 52817 loop geom
            neighbor 0.6 bin
            timestep 0.005
            fix move all nve
            """;

    @Test
    void anySplitGivesTheAnswerOfOneHost() {
        List<Double> dynamicShares = new CopyOnWriteArrayList<>();
        DomainsTest.agree(
                simulation -> {
                    boolean alone = simulation.processes() == 1;
                    // Long enough that each side has atoms beyond the other's halo.
                    simulation.command(DomainsTest.fluid("block 0 4 0 4 0 24") + "fix move all nvt temp 1.4 1.4 0.5");
                    for (double split : new double[] {0.6, 0, 0.02, 1}) {
                        simulation.setExecution(alone ? HOST : HOST.withSplit(split));
                        RunReport report = simulation.run(15);
                        assertThat(report.meanSplit()).isCloseTo(alone ? 0 : split, within(0.01));
                    }
                    simulation.setExecution(alone ? HOST : HOST.withDynamicSplit());
                    RunReport report = simulation.run(120);
                    if (!alone) {
                        dynamicShares.add(report.meanSplit());
                    }
                },
                2);
        assertThat(dynamicShares.getFirst())
                .isStrictlyBetween(0.0, 1.0)
                .isCloseTo(dynamicShares.getLast(), within(0.002));
    }

    @Test
    @EnabledIfSystemProperty(named = "whirl.test.thorough", matches = "true")
    void moleculesShareTheirPairForces() {
        agreeWhenSplit(
                DomainsTest.molecules("p", 9)
                        + "fix move all npt temp 300 300 50 iso 1 1 200\nfix hold all shake 1e-10 50 0 b 1",
                2);
    }

    @Test
    @EnabledIfSystemProperty(named = "whirl.test.thorough", matches = "true")
    void rigidBodiesStayOnTheDevice() {
        agreeWhenSplit(
                DomainsTest.molecules("p", 9)
                        + "kspace_style ewald 1e-4\nfix move all rigid/nvt/small molecule temp 300 300 50",
                2);
    }

    @Test
    @EnabledIfSystemProperty(named = "whirl.test.thorough", matches = "true")
    void bothSidesHaveTheGhostsThatAMetalNeeds(@TempDir Path folder) {
        try (Simulation writer = new Simulation(Units.LJ, HOST)) {
            writer.command("variable potential index " + folder + "/cu.eam.alloy\ninclude examples/sutton-chen.inc");
        }
        agreeWhenSplit("variable potential index " + folder + "/cu.eam.alloy\n" + METAL, 2);
    }

    private static void agreeWhenSplit(String system, int processes) {
        DomainsTest.agree(
                simulation -> {
                    simulation.command(system);
                    simulation.setExecution(simulation.processes() == 1 ? HOST : HOST.withSplit(0.55));
                    simulation.run(25);
                },
                processes);
    }
}
