package org.whirlmd.distributed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.whirlmd.distributed.DomainsTest.agree;
import static org.whirlmd.distributed.DomainsTest.fluid;
import static org.whirlmd.distributed.DomainsTest.molecules;
import static org.whirlmd.distributed.DomainsTest.onEach;
import static org.whirlmd.distributed.DomainsTest.stream;

import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.RunReport;
import org.whirlmd.execution.Traffic;

/** Rigid bodies on several processes, none of which has them all. */
class DividedBodiesTest {
    /** Each layer's atoms alternate between rods, which are numbered against the order of the atoms. */
    private static final String RODS = "variable body atom -3*floor((id-1)/8)-id%2\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fix move all rigid molecule langevin 300 400 20 77 force 5*40 on off on torque 30* off on on",
                "fix move all rigid/nve molecule\nfix press all press/berendsen iso 1 1 500 modulus 20000",
                "fix move all rigid/nvt molecule temp 300 300 50\nfix shear all deform 3 z erate 0.004 remap x"
            })
    void smallBodies(String fixes) {
        agree(molecules("p", 9) + "kspace_modify mesh 8 10 20\n" + fixes + "\nrun 25", 3, 8);
    }

    /** Atoms come from beyond what a process knows, so the bodies change hands in mid-run. */
    @Test
    void bodiesFlowFurtherThanAProcessForesees() {
        agree(stream("kspace_style pppm 1e-2\nfix move all rigid/nve molecule langevin 300 300 5000 5"), 3);
    }

    /** The rail is tallied in three levels, and the cube's moments of inertia are equal but for rounding. */
    @Test
    void hugeBodiesDriftAmongSmallOnesAndFreeAtoms() {
        agree(fluid("block 0 4 0 4 0 36") + RODS + """
                region rail block -0.1 1.6 INF INF INF INF
                region cube block 1.9 3.1 0.9 2.1 8.4 9.6
                region rods block 1.9 INF INF INF 16.9 21.9
                group rail region rail
                group cube region cube
                group rods region rods
                group large union rail cube
                group free subtract all large rods
                velocity all set 0 0 8 sum yes units box
                fix large large rigid/nve group 2 cube rail langevin 1 1 5 3 torque 2 off off on
                fix rods rods rigid/nvt custom v_body temp 1 1 0.5
                fix free free nve
                run 20
                run 10
                """, 5);
    }

    @Test
    void otherAtomsAreLostInAPlane() {
        agree("""
                dimension 2
                boundary p f p
                lattice sq 0.7
                region cell block 0 16 -0.5 7.5 -0.1 0.1
                create_box 1 cell
                create_atoms 1 box
                mass 1 1
                region rim block INF INF INF 0.5 INF INF
                group rim region rim
                group held subtract all rim
                velocity all create 0.3 5 loop geom
                velocity rim set 0 -10 0 units box
                pair_style lj/cut 2.5
                pair_coeff 1 1 1 1
                thermo_modify lost ignore
                variable body atom floor((id-1)/4)
                fix held held rigid/nve custom v_body
                fix rim rim nve
                run 30
                """, 4);
    }

    @Test
    void aLostMemberStopsAll() {
        onEach(
                3,
                simulation -> assertThatThrownBy(() ->
                                simulation.command("boundary p p f\n" + fluid("block 0 2 0 2 -0.25 5.75") + RODS + """
                        velocity all set 0 0 10 units box
                        thermo_modify lost ignore
                        fix move all rigid custom v_body
                        run 100
                        """))
                        .hasMessageContaining("of a rigid body left the box"));
    }

    @Test
    void theFixReportsEveryBody() {
        List<String> formulas =
                List.of("f_move", "f_move[1][3]", "f_move[7][4]", "f_move[12][9]", "f_move[20][11]", "temp");
        Function<Simulation, double[]> report = simulation -> {
            simulation.command(fluid("block 0 2 0 2 0 5") + RODS + """
                    fix move all rigid custom v_body force 3*9 off on on
                    run 10
                    """);
            return formulas.stream().mapToDouble(simulation::evaluate).toArray();
        };
        double[] expected = onEach(1, report).getFirst();
        assertThat(expected).doesNotContain(0);
        onEach(7, report).forEach(found -> assertThat(found).containsExactly(expected, within(1e-9)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"custom v_body", "single"})
    void aProcessHoldsAndSendsOnlyItsPart(String bodies) {
        String tube = fluid("block 0 2 0 2 0 400") + RODS, rigid = "fix move all rigid " + bodies;
        long whole = reports(1, tube + rigid).getFirst().hostBytes()
                - reports(1, tube + "fix move all nve").getFirst().hostBytes();
        List<RunReport> free = reports(8, tube + "fix move all nve"), held = reports(8, tube + rigid);
        for (int rank = 0; rank < 8; rank++) {
            assertThat(held.get(rank).hostBytes() - free.get(rank).hostBytes()).isBetween(whole / 16, whole / 4);
            // Its members' forces and torques would be 38,400 bytes in each step.
            assertThat(held.get(rank)
                            .traffic()
                            .getOrDefault(Traffic.Kind.BODIES, new Traffic(0, 0))
                            .bytes())
                    .isLessThan(2 * 4000);
        }
    }

    static List<RunReport> reports(int processes, String script) {
        return onEach(processes, simulation -> {
            simulation.setExecution(simulation.execution().withBackend(Backend.HOST));
            simulation.command(script);
            return simulation.run(2);
        });
    }
}
