package org.whirlmd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** LAMMPS's spellings for accelerators, the options for hybrid runs and tuning, and the report. */
class AcceleratorTest {
    private static final String MELT = """
            lattice fcc 0.8442
            region box block 0 6 0 6 0 6
            create_box 1 box
            create_atoms 1 box
            mass 1 1
            velocity all create 1.44 1
            pair_style lj/cut%1$s 2.5
            pair_coeff 1 1 1 1
            fix 1 all nve%1$s
            run 20
            """;

    @ParameterizedTest
    @CsvSource({
        "/gpu, package gpu 1 neigh no tpa 4 blocksize 64 newton off split -1 gpuID 0, -sf gpu",
        "/kk, package kokkos neigh full newton off, -k on g 1 t 2 -sf kk",
        "/kk/host, suffix off, -k off",
        "/omp, package omp 2 neigh no, -sf hybrid intel omp -pk omp 2",
        "/intel, package intel 0 mode mixed no_affinity, -pk gpu 1 split -1.0",
        "/opt, suffix opt, -suffix opt"
    })
    void scriptsForAcceleratorsGiveThePlainResult(String suffix, String command, String options) {
        String plain = run(MELT.formatted(""), "--backend host --precision double");
        String row = plain.lines()
                .filter(line -> line.matches(" +20 .*"))
                .findFirst()
                .orElseThrow();
        assertThat(run(command + "\n" + MELT.formatted(suffix), "--backend host --precision double " + options))
                .contains(row);
    }

    @ParameterizedTest
    @CsvSource({
        "--split 1.5, from 0 to 1",
        "--split NaN, from 0 to 1",
        "--backend host --split 0.5, --backend hybrid",
        "-pk gpu 1 split 2, at most 1",
        "-pk gpu 1 tpa 3, 16 or 32",
        "-pk gpu 1 spilt 1, 'spilt'",
        "--block-size 100, 256 or 512",
        "-sf cuda, 'cuda'",
        "-k on t, pairs of keyword and value"
    })
    void badSettingsAreRefusedBeforeAnyWork(String options, String cause) {
        assertThat(run(MELT.formatted(""), options)).contains("ERROR", cause).doesNotContain("Back end");
    }

    @Test
    void aTuningIsStoredAndLaterRunsSayThatTheyUseIt(@TempDir Path folder) {
        String options = "--backend host --tuning-file " + folder.resolve("new/tunings");
        assertThat(run(MELT.formatted(""), options)).doesNotContain("tun");
        String skin =
                run(MELT.formatted(""), options + " --tune").replaceFirst("(?s).*(skin [\\d.]+), tuned now.*", "$1");
        assertThat(run(MELT.formatted(""), options)).contains(skin + ", tuning from " + folder);
        assertThat(run(MELT.formatted(""), options + " --skin 0.111")).contains("skin 0.111");
        assertThat(run(MELT.formatted(""), options + " --precision double")).doesNotContain("tuning from");
    }

    @Test
    void theReportSaysWhereTimeAndMemoryWent() {
        assertThat(run(MELT.formatted(""), "--backend host"))
                .contains(
                        "Host forces", "Host lists", "Host integration", "Neighbor list builds = 2", "Bytes per atom");
    }

    @Test
    @EnabledIf("org.whirlmd.engine.Target#hasTornado")
    void packageGpuSetsUpAHybridRun() {
        assertThat(run("package gpu 1 split 0.5 neigh no tpa 2 blocksize 64\n" + MELT.formatted("/gpu"), "-sf gpu"))
                .contains("Back end: hybrid", "2 threads per atom in blocks of 64, host lists", "Mean split = 0.500")
                .contains("Host idle", "Device idle", "Device launch", "Device packing", "Peak device memory");
    }

    private static String run(String script, String options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new Main(new ByteArrayInputStream(script.getBytes(UTF_8)), out, new PrintStream(out, true, UTF_8), false)
                .run(("-log none --tuning-file none " + options).split(" ", -1));
        return out.toString(UTF_8);
    }
}
