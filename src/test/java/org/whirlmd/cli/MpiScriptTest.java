package org.whirlmd.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.whirlmd.cli.Jobs.Outcome;
import org.whirlmd.distributed.comm.Mpiexec;
import org.whirlmd.io.RestartFile;

/** Scripts on real processes. All but the first work in an empty folder, as on a host without the user's files. */
class MpiScriptTest {
    private static final String LIQUID = """
            lattice fcc 0.8442
            region cell block 0 4 0 4 0 5
            create_box 1 cell
            create_atoms 1 box
            mass 1 1
            velocity all create 2.5 4711
            pair_style lj/cut 2.5
            pair_coeff * * 1 1
            """;

    private static final String DYNAMICS = """
            fix move all nvt temp 1.5 1.5 0.5
            thermo_style custom step atoms temp pe press
            thermo_modify format float %.14g
            thermo 20
            """;

    private static final Duration PROMPTLY = Duration.ofSeconds(10);

    private final List<Path> launchers = Mpiexec.launchers();
    private final Path home, elsewhere, output;

    MpiScriptTest(@TempDir Path folder) throws IOException {
        home = Files.createDirectory(folder.resolve("home"));
        elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
        output = folder.resolve("output");
    }

    @BeforeEach
    void needsMpi() {
        assumeFalse(launchers.isEmpty(), "There is no mpiexec on the PATH, and -Dwhirl.test.mpiexec names none");
    }

    @Test
    void thermoOutputDoesNotDependOnTheProcesses() throws Exception {
        String script = LIQUID + DYNAMICS + "run 60\n";
        double[] expected = Jobs.run(1, script).thermo();
        assertThat(expected).hasSize(4 * 5);
        for (int processes : List.of(2, 3)) {
            // Each count gets another launcher, where there are several.
            Path launcher = launchers.get(processes % launchers.size());
            Outcome outcome = finish(start(launcher, processes, script));
            assertThat(outcome.thermo()).as("%s", outcome).containsExactly(expected, within(1e-9));
            assertThat(outcome.exitCode()).isZero();
            assertThat(Files.readString(home.resolve("log.lammps")))
                    .containsOnlyOnce(" on " + processes + " procs for 60 steps with 320 atoms")
                    .containsOnlyOnce("MPI processor grid");
        }
    }

    @Test
    void aRestartOfFourProcessesContinuesOnOneAndOnThree() throws Exception {
        Outcome whole = finish(start(4, LIQUID + DYNAMICS + "restart 40 state\nrun 60\n"));
        assertThat(whole.thermo()).as("%s", whole).hasSize(4 * 5);
        double[] expected = Arrays.copyOfRange(whole.thermo(), 2 * 5, 4 * 5);
        String sequel = "read_restart \"" + home + "/state.*\"\n" + DYNAMICS + "run 20\n";
        assertThat(Jobs.run(1, sequel).thermo()).containsExactly(expected, within(1e-9));
        assertThat(finish(start(3, sequel.replace(home + "/", ""))).thermo()).containsExactly(expected, within(1e-9));
    }

    @Test
    void aFullDiskEndsAllWithOneMessage() throws Exception {
        assumeTrue(Files.exists(Path.of("/dev/full")));
        Outcome outcome = finish(start(
                2,
                LIQUID + DYNAMICS
                        + "restart 5 a b\ndump d all atom 10 /dev/full\ndump_modify d delay 10\nrun 1000000\n"));
        assertThat(outcome.exitCode()).isOne();
        // Now and then Open MPI's launcher logs an ORTE_ERROR_LOG of its own as it aborts.
        assertThat(outcome.screen()).containsOnlyOnce("\nERROR").contains("\nERROR: in:16: Cannot write /dev/full");
        assertThat(Files.readString(home.resolve("log.lammps"))).containsOnlyOnce("ERROR");
        // Several processes write a frame at once, so the first one, at step 10, ends the run.
        assertThat(RestartFile.read(home.resolve("a")).step()).isEqualTo(5);
    }

    @Test
    void aKilledProcessEndsAllAndLeavesTheRestartWhole() throws Exception {
        Process job = start(2, LIQUID + DYNAMICS + "restart 2 a b\nrun 100000000\n");
        try {
            List<ProcessHandle> processes = processesOnceRunning(job);
            processes.getLast().destroyForcibly();
            assertThat(job.waitFor(PROMPTLY)).isTrue();
            assertThat(job.exitValue()).isNotZero();
            processes.forEach(process -> assertThat(process.onExit()).succeedsWithin(PROMPTLY));
        } finally {
            Mpiexec.stop(job);
        }
        for (String name : List.of("a", "b")) {
            assertThat(RestartFile.read(home.resolve(name)).system().atomCount())
                    .isEqualTo(320);
        }
    }

    @Test
    void aSignalToOneProcessEndsAllWithARestartThatContinues() throws Exception {
        Process job = start(2, SignalsTest.CRYSTAL + SignalsTest.DYNAMICS + "restart 10 a b\nrun 10000000\n");
        Launched.send("TERM", processesOnceRunning(job).getLast());
        Outcome outcome = finish(job);
        assertThat(outcome.exitCode()).as("%s", outcome).isEqualTo(143);
        SignalsTest.assertContinues(home, outcome.screen());
    }

    /** Waits for the restart file b. */
    private List<ProcessHandle> processesOnceRunning(Process job) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + Mpiexec.LIMIT.toNanos();
        while (!Files.exists(home.resolve("b")) && job.isAlive() && System.nanoTime() - deadline < 0) {
            Thread.sleep(20);
        }
        List<ProcessHandle> processes = job.descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .toList();
        assertThat(processes).as(Files.readString(output)).hasSize(2);
        return processes;
    }

    private Process start(int processes, String script) throws IOException {
        return start(launchers.getFirst(), processes, script);
    }

    private Process start(Path launcher, int processes, String script) throws IOException {
        Files.writeString(home.resolve("in"), script);
        List<String> program = List.of(
                (Main.class.getName() + " -in in --backend host --precision double --tuning-file none").split(" ", -1));
        List<String> arguments = new ArrayList<>(Mpiexec.java(1, program, "-wdir", home.toString()));
        arguments.add(":");
        arguments.addAll(Mpiexec.java(processes - 1, program, "-wdir", elsewhere.toString()));
        return Mpiexec.start(launcher, arguments, Map.of(), output);
    }

    private Outcome finish(Process job) throws IOException, InterruptedException {
        int exitCode = Mpiexec.finish(job, output);
        assertThat(elsewhere).isEmptyDirectory();
        return new Outcome(exitCode, Files.readString(output), "");
    }
}
