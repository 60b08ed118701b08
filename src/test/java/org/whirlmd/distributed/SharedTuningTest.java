package org.whirlmd.distributed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.whirlmd.Simulation;
import org.whirlmd.model.WhirlException;

/** Each process is given a file of its own, as on hosts that share none. Only the first one's counts. */
class SharedTuningTest {
    @Test
    void allProcessesTakeWhatIsTunedOrStored(@TempDir Path folder) throws IOException {
        List<String> tuned = DomainsTest.onEach(2, simulation -> run(simulation, folder, true));
        assertThat(tuned.getFirst()).contains("tuned now");
        assertThat(skin(tuned.getLast())).isEqualTo(skin(tuned.getFirst()));
        assertThat(folder.resolve("1")).doesNotExist();

        Path file = folder.resolve("0");
        Files.writeString(file, Files.readString(file).replaceAll("=.*", "=0.77 rule rule"));
        assertThat(DomainsTest.onEach(2, simulation -> run(simulation, folder, false)))
                .allMatch(line -> line.contains("skin 0.77, tuning from"));
        assertThat(DomainsTest.onEach(3, simulation -> run(simulation, folder, false)))
                .noneMatch(line -> line.contains("tuning from"));

        Files.writeString(file, Files.readString(file).replace("0.77", "thick"));
        DomainsTest.onEach(
                2,
                simulation -> assertThatThrownBy(() -> run(simulation, folder, false))
                        .isInstanceOf(WhirlException.class)
                        .hasMessageContaining(file + " is invalid"));
    }

    private static String run(Simulation simulation, Path folder, boolean tunes) {
        Path file = folder.resolve(
                String.valueOf(simulation.communicator().orElseThrow().rank()));
        simulation.setExecution(DomainsTest.HOST.withTuningFile(file).withTuning(tunes));
        simulation.command(DomainsTest.fluid("block 0 4 0 4 0 5") + "fix move all nve");
        return simulation.run(5).placement().description();
    }

    private static String skin(String description) {
        return description.replaceAll(".*(skin [0-9.]+).*", "$1");
    }
}
