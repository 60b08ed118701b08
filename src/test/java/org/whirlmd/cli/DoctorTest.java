package org.whirlmd.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest {
    @Test
    void saysWhatIsThereAndHowToGetTheRest(@TempDir Path mpi) throws IOException {
        assertThat(new Doctor(Map.of()).examine())
                .containsPattern("ok +Java +25")
                .containsPattern("ok +Vectors +\\d+ bits")
                .containsPattern("missing +MPI +No mpiexec.*\n.*install openmpi");

        Path launcher =
                Files.createFile(Files.createDirectory(mpi.resolve("bin")).resolve("mpiexec"));
        Path library =
                Files.createFile(Files.createDirectory(mpi.resolve("lib")).resolve("libmpi.so.40"));
        assertThat(new Doctor(Map.of("PATH", mpi.resolve("bin").toString())).examine())
                .containsPattern("ok +MPI")
                .contains(launcher + ", " + library);
    }
}
