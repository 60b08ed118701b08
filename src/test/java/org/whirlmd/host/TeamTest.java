package org.whirlmd.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class TeamTest {
    @Test
    void everyPartRunsOncePerPhaseAndSeesTheLastPhase() {
        int[][] counts = new int[2][7];
        try (Team team = new Team(7)) {
            for (int phase = 0; phase < 5000; phase++) {
                int[] from = counts[phase % 2], to = counts[1 - phase % 2];
                team.run(part -> to[part] = from[(part + 1) % 7] + 1);
            }
        }
        assertThat(counts[0]).containsOnly(5000);
    }

    @Test
    void aFailureReachesTheCallerAndLeavesTheTeamUsable() {
        int[] ran = new int[3];
        try (Team team = new Team(3)) {
            assertThatThrownBy(() -> team.run(part -> ran[part + 1] = 0))
                    .isInstanceOf(ArrayIndexOutOfBoundsException.class);
            team.run(part -> ran[part]++);
        }
        assertThat(ran).containsOnly(1);
    }
}
