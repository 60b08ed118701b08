package org.whirlmd.distributed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.execution.RunReport;
import org.whirlmd.execution.Traffic;
import org.whirlmd.execution.Traffic.Kind;

class TrafficTest {
    /** At rest, with three planes of 32 atoms within the list radius of each cut. */
    private static final String CRYSTAL = """
            lattice fcc 0.8442 origin 0 0 0.25
            region cell block 0 4 0 4 0 10
            create_box 1 cell
            create_atoms 1 box
            mass 1 1
            pair_style lj/cut 2.5
            pair_coeff 1 1 1 1
            fix move all nve
            """;

    private static final int NEAR_A_CUT = 96, POSITION = 3 * Double.BYTES;

    @Test
    void fullListsSendPositionsAcrossBothCutsAndNothingBack() {
        Map<Kind, Traffic> sent = run("", 10).traffic();
        assertThat(sent).containsOnlyKeys(Kind.FORWARD, Kind.REDUCTIONS);
        assertThat(sent).containsEntry(Kind.FORWARD, new Traffic(10, 10 * 2 * NEAR_A_CUT * POSITION));
    }

    @Test
    void halfListsSendHalfAsManyAndReturnTheirForces() {
        assumeTrue(Simulation.vectorBits() >= 256);
        Map<Kind, Traffic> sent = run("", 1_000_000).traffic();
        assertThat(sent).containsEntry(Kind.FORWARD, new Traffic(10, 10 * NEAR_A_CUT * POSITION));
        // The last step also returns an energy and a virial.
        assertThat(sent).containsEntry(Kind.REVERSE, new Traffic(10, NEAR_A_CUT * (10 * POSITION + 7 * Double.BYTES)));
    }

    @Test
    void aListBuildSendsThePlaneThatLeftAndNewGhosts() {
        RunReport report = run("velocity all set 0 0 12 units box", 10);
        assertThat(report.traffic())
                .hasEntrySatisfying(
                        Kind.BORDER, sent -> assertThat(sent.messages()).isEqualTo(report.rebuilds()))
                .containsEntry(Kind.EXCHANGE, new Traffic(report.rebuilds(), 32 * 12 * Double.BYTES));
    }

    /** Ten steps of a run that plans so many. */
    private static RunReport run(String commands, int planned) {
        return DomainsTest.onEach(2, simulation -> {
                    simulation.command(CRYSTAL + commands);
                    simulation.addObserver(Observer.every(10, now -> {
                        if (now.step() > 0) {
                            now.stop();
                        }
                    }));
                    return simulation.run(planned);
                })
                .getFirst();
    }
}
