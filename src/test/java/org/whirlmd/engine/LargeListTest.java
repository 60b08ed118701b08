package org.whirlmd.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.ListMode;
import org.whirlmd.execution.Precision;
import org.whirlmd.force.LennardJonesTable;
import org.whirlmd.model.Contribution;

/** Needs a device with 16 GB and a heap of 48 GB. */
@EnabledIfSystemProperty(named = "whirl.test.large", matches = "true")
class LargeListTest {
    private static final LennardJonesTable LONG_RANGE =
            new LennardJonesTable(1, List.of(new LennardJonesTable.Pair(1, 1, 5.5)), false);

    @ParameterizedTest
    @EnumSource(names = {"DEVICE", "HOST"})
    void everyAtomOfACrystalHasTheSameEnergyPastTwoBillionEntries(ListMode lists) {
        Job cell = longRange(1), crystal = longRange(100);
        int count = crystal.atoms().count();
        assertThat((long) count
                        * BruteForce.neighbors(cell.box(), cell.atoms(), 5.5).size()
                        / 4)
                .isGreaterThan(1L << 31);
        try (Engine engine = new Engine(Execution.defaults()
                .withBackend(Backend.DEVICE)
                .withPrecision(Precision.DOUBLE)
                .withLists(lists)
                .withSkin(0.1))) {
            var energies = Arrays.stream(engine.start(crystal).shares().energiesOf(Contribution.all()))
                    .summaryStatistics();
            // Losing even the farthest pair would change an atom's energy by 7e-5.
            double expected = BruteForce.of(cell).energy() / 4;
            assertThat(energies.getMin()).isCloseTo(expected, within(1e-10));
            assertThat(energies.getMax()).isCloseTo(expected, within(1e-10));
        }
    }

    private static Job longRange(int cells) {
        Job crystal = Systems.crystal(cells, 0);
        return Systems.job(crystal.box(), crystal.atoms(), LONG_RANGE);
    }
}
