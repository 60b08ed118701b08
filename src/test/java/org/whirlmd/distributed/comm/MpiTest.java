package org.whirlmd.distributed.comm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Real processes on this host. {@code -Dwhirl.test.mpiexec=A,B} names launchers; the default is the one on the PATH. The
 * first gets every test and the others a few, unless {@code -Dwhirl.test.mpi.all=true}.
 */
class MpiTest {
    private static final boolean ALL = Boolean.getBoolean("whirl.test.mpi.all");
    private final List<Path> launchers = Mpiexec.launchers();
    private final Path output;

    MpiTest(@TempDir Path folder) {
        output = folder.resolve("output");
    }

    @BeforeEach
    void needsMpi() {
        assumeFalse(launchers.isEmpty(), "There is no mpiexec on the PATH, and -Dwhirl.test.mpiexec names none");
    }

    private List<Path> thorough() {
        return ALL ? launchers : launchers.subList(0, 1);
    }

    @Test
    void messagesAndCollectivesWork() throws Exception {
        for (Path launcher : launchers) {
            for (int processes : thorough().contains(launcher) ? List.of(1, 2, 3, 4, 8) : List.of(3)) {
                passes(launcher, processes, "checks");
            }
        }
    }

    @Test
    void stepsMakeNoGarbage() throws Exception {
        for (Path launcher : thorough()) {
            passes(launcher, 2, "garbage");
        }
    }

    @Test
    void payloadsMayExceedTwoGibibytes() throws Exception {
        assumeTrue(ALL, "This needs 7 GiB of memory; -Dwhirl.test.mpi.all=true runs it");
        for (Path launcher : launchers) {
            passes(launcher, 2, "huge");
        }
    }

    @Test
    void anErrorEndsAllWithOneMessage() throws Exception {
        for (Path launcher : launchers) {
            assertThat(error(launcher, 2, "one-fails", Map.of())).isEqualTo("ERROR: Atom 7 is lost (process 1 of 2)");
        }
        for (Path launcher : thorough()) {
            assertThat(error(launcher, 3, "most-fail", Map.of())).startsWith("ERROR: Atom 7 is lost");
            assertThat(error(launcher, 2, "all-fail", Map.of())).startsWith("ERROR: Atom 7 is lost");
        }
    }

    @Test
    void aKilledProcessEndsTheOthers() throws Exception {
        for (Path launcher : thorough()) {
            Process job = start(launcher, 2, Map.of(), MpiProgram.class.getName(), "killed");
            try {
                ProcessHandle victim = awaitVictim(job);
                List<ProcessHandle> all = job.descendants().toList();
                assertThat(all).contains(victim);
                victim.destroyForcibly();
                assertThat(job.waitFor(Duration.ofSeconds(10))).isTrue();
                assertThat(job.exitValue()).isNotZero();
                for (ProcessHandle process : all) {
                    assertThat(process.onExit()).succeedsWithin(Duration.ofSeconds(10));
                }
            } finally {
                Mpiexec.stop(job);
            }
        }
    }

    @Test
    void withoutAUsableLibraryNothingRuns() throws Exception {
        for (Path launcher : thorough()) {
            assertThat(error(launcher, 2, "checks", Map.of("WHIRL_MPI_LIBRARY", "/nowhere/libmpi.so")))
                    .contains("no usable MPI library", "/nowhere/libmpi.so");
        }
    }

    private void passes(Path launcher, int processes, String scenario) throws IOException, InterruptedException {
        int exitCode = finish(start(launcher, processes, Map.of(), MpiProgram.class.getName(), scenario));
        assertThat(Files.readString(output)).as("%s", launcher).isEqualTo("passed on " + processes + "\n");
        assertThat(exitCode).isZero();
    }

    private String error(Path launcher, int processes, String scenario, Map<String, String> variables)
            throws IOException, InterruptedException {
        return error(start(launcher, processes, variables, MpiProgram.class.getName(), scenario));
    }

    /** The job's only error line. A launcher may add remarks of its own. */
    private String error(Process job) throws IOException, InterruptedException {
        assertThat(finish(job)).isEqualTo(1);
        List<String> lines = Files.readAllLines(output);
        List<String> errors =
                lines.stream().filter(line -> line.startsWith("ERROR")).toList();
        assertThat(errors).as("%s", lines).hasSize(1);
        assertThat(lines).noneMatch(line -> line.startsWith("passed") || line.startsWith("Whirl "));
        return errors.getFirst();
    }

    private ProcessHandle awaitVictim(Process job) throws IOException, InterruptedException {
        for (long start = System.nanoTime();
                job.isAlive() && System.nanoTime() - start < Mpiexec.LIMIT.toNanos();
                Thread.sleep(20)) {
            Matcher victim = Pattern.compile("victim (\\d+)\n").matcher(Files.readString(output));
            if (victim.find()) {
                return ProcessHandle.of(Long.parseLong(victim.group(1))).orElseThrow();
            }
        }
        throw new AssertionError(Files.readString(output));
    }

    private Process start(Path launcher, int processes, Map<String, String> variables, String... program)
            throws IOException {
        return Mpiexec.start(launcher, Mpiexec.java(processes, List.of(program)), variables, output);
    }

    private int finish(Process job) throws IOException, InterruptedException {
        return Mpiexec.finish(job, output);
    }
}
