package org.whirlmd.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.whirlmd.cli.Jobs.Outcome;
import org.whirlmd.io.RestartFile;

/** Output that cannot be written is an error that names its file, never a short file and exit code 0. */
@EnabledOnOs(OS.LINUX)
class OutputFaultsTest {
    private static final String SYSTEM = """
            atom_style bond
            region cell block 0 6 0 6 0 6
            create_box 1 cell bond/types 1 extra/bond/per/atom 1
            create_atoms 1 single 1 1 1
            create_atoms 1 single 2 1 1
            labelmap atom 1 Ar
            mass 1 1
            pair_style lj/cut 2.5
            pair_coeff * * 1 1
            bond_style harmonic
            bond_coeff 1 10 1
            create_bonds single/bond 1 1 2
            compute length all bond/local dist
            compute layers all chunk/atom bin/1d x lower 2
            fix move all nve
            """;

    private final Path folder;

    OutputFaultsTest(@TempDir Path folder) {
        this.folder = folder;
    }

    /** The first word is the name that is written. In the second, a question mark stands for its folder. */
    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = ';', textBlock = """
            out; -log ?out
            out; -screen ?out
            out; --report ?out
            out; log ?out
            out; log ?out append
            out; print x file ?out
            out; print x append ?out
            out; info system out overwrite ?out
            out; pair_write 1 1 5 r 1 2 ?out LJ
            out; write_data ?out
            out.gz; write_data ?out.gz
            out; write_restart ?out
            out.2; restart 2 ?out
            out; restart 2 ?out ?other
            out; write_dump all atom ?out
            out.gz; write_dump all xyz ?out.gz
            out; dump 1 all atom 2 ?out
            out.2; dump 1 all atom 2 ?out.*
            out.gz; dump 1 all atom 2 ?out.gz
            out.bin; dump 1 all custom 2 ?out.bin id x
            out; dump 1 all xyz 2 ?out
            out; dump 1 all extxyz 2 ?out
            out.2; dump 1 all cfg 2 ?out.* mass type xs ys zs
            out.dcd; dump 1 all dcd 2 ?out.dcd
            out; dump 1 all local 2 ?out c_length
            out.2.png; dump 1 all image 2 ?out.*.png type type size 16 16
            out.2.ppm; dump 1 all image 2 ?out.*.ppm type type size 16 16
            out; fix 1 all print 2 x file ?out
            out; fix 1 all ave/time 1 2 2 c_thermo_temp file ?out
            out; fix 1 all ave/time 1 2 2 c_thermo_temp file ?out ave running overwrite
            out; fix 1 all ave/chunk 1 2 2 layers vx file ?out
            out; fix 1 all ave/histo 1 2 2 0 6 3 x mode vector file ?out
            out; fix 1 all ave/correlate 1 2 2 c_thermo_temp file ?out
            out; balance 1.0 shift x 5 1.0 out ?out
            """)
    void aFullDiskAMissingFolderAndAFolderInTheWay(String name, String output) throws IOException {
        assertThat(attempt(output, folder).exitCode()).isZero();
        assertThat(folder.resolve(name)).isNotEmptyFile();

        Path full = Files.createDirectory(folder.resolve("full")), blocked = folder.resolve("blocked");
        Files.createSymbolicLink(full.resolve(name), Path.of("/dev/full"));
        Files.createDirectories(blocked.resolve(name));
        for (Path place : List.of(full, folder.resolve("missing"), blocked)) {
            Outcome outcome = attempt(output, place);
            assertThat(outcome.screen() + outcome.errors())
                    .containsOnlyOnce("ERROR")
                    .contains("Cannot write " + place + "/out");
            assertThat(outcome.exitCode()).isOne();
        }
        Files.delete(full.resolve(name));
    }

    private static Outcome attempt(String output, Path place) {
        String given = output.replace("?", place + "/");
        return given.startsWith("-")
                ? Jobs.run(1, SYSTEM + "run 2\n", given.split(" ", -1))
                : Jobs.run(1, SYSTEM + given + "\nrun 2\n");
    }

    @Test
    void aFullDiskUnderStandardOutput() throws Exception {
        Files.writeString(folder.resolve("in"), SYSTEM);
        try (Launched whirl = new Launched(folder, "exec \"$@\" -in in >/dev/full")) {
            assertThat(whirl.exitCode()).isOne();
            assertThat(whirl.screen()).contains("ERROR: Cannot write standard output");
        }
    }

    @Test
    void aDiskThatFillsInTheMiddleOfARestartLeavesTheLastOne() throws Exception {
        Files.writeString(folder.resolve("in"), SYSTEM + "write_restart state\nreplicate 9 9 9\nwrite_restart state\n");
        try (Launched whirl = new Launched(folder, "ulimit -f 40; exec \"$@\" -in in -log none")) {
            assertThat(whirl.exitCode()).isOne();
            assertThat(whirl.screen()).contains("ERROR: in:18: Cannot write state");
        }
        assertThat(RestartFile.read(folder.resolve("state")).system().atomCount())
                .isEqualTo(2);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in", "screen", "state");
    }

    @Test
    @EnabledIfSystemProperty(named = "whirl.test.thorough", matches = "true")
    void aHeapThatFillsWithSmallObjectsEndsTheJob(@TempDir Path own) throws Exception {
        Files.writeString(
                own.resolve("in"),
                "variable i loop 100000000\nlabel a\nvariable v$i equal 1+step\nnext i\njump SELF a\n");
        try (Launched job = new Launched(own, "JAVA_TOOL_OPTIONS=-Xmx64m exec \"$@\" -in in -log none")) {
            assertThat(job.exitCode()).isOne();
            assertThat(job.screen()).containsPattern("ERROR: .*Out of memory");
        }
    }
}
