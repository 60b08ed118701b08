package org.whirlmd.distributed.comm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LaunchTest {
    @Test
    void eachLauncherIsRecognised() {
        assertThat(List.of(
                        Map.of("OMPI_COMM_WORLD_RANK", "2", "OMPI_COMM_WORLD_SIZE", "4", "PMIX_RANK", "2"),
                        Map.of("PMI_RANK", "2", "PMI_SIZE", "4", "SLURM_PROCID", "0", "SLURM_STEP_NUM_TASKS", "1"),
                        Map.of("SLURM_PROCID", "2", "SLURM_STEP_NUM_TASKS", "4")))
                .map(Launch::of)
                .containsOnly(new Launch(2, 4));
        assertThat(Launch.of(Map.of("PMIX_RANK", "0")).alone()).isFalse();
    }

    @Test
    void aBatchScriptOrAnIndependentTaskIsAlone() {
        assertThat(List.of(
                        Map.<String, String>of(),
                        Map.of("SLURM_PROCID", "0", "SLURM_NTASKS", "4"),
                        Map.of("PMI_RANK", "0", "PMI_SIZE", "1"),
                        Map.of("PMI_RANK", "2", "PMI_SIZE", "4", "WHIRL_MPI_LIBRARY", "none")))
                .map(Launch::of)
                .allMatch(Launch::alone);
    }
}
