package org.whirlmd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.whirlmd.Observer;
import org.whirlmd.Simulation;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.io.FileNames;
import org.whirlmd.io.LineReader;
import org.whirlmd.io.Restart;
import org.whirlmd.io.RestartFile;
import org.whirlmd.model.Units;
import org.whirlmd.script.Interpreter;
import org.whirlmd.script.Log;
import org.whirlmd.script.Progress;

/** What real signals do to a real process. */
@EnabledOnOs(OS.LINUX)
class SignalsTest {
    /** So cold that rounding does not grow, however many steps pass before a signal arrives. */
    static final String CRYSTAL = """
            lattice fcc 1.1
            region cell block 0 3 0 3 0 3
            create_box 1 cell
            create_atoms 1 box
            mass 1 1
            velocity all create 0.002 4711
            pair_style lj/cut 1.3
            pair_coeff * * 1 1
            timestep 0.0002
            """;

    static final String DYNAMICS = """
            fix move all nvt temp 0.002 2 0.5
            thermo_style custom step temp pe press f_move
            thermo_modify format float %.14g
            """;

    private static final Pattern FAREWELL = Pattern.compile("WARNING: Interrupted at step (\\d+)\\. To go on: (.*)");

    private final Path folder;

    SignalsTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @Test
    void sigtermLeavesWholeOutputAndARestartThatContinuesTheRun() throws Exception {
        String output = "dump movie all xyz 10 movie.gz\nthermo 50\nrun 10000000\nprint unreached\n";
        try (Launched whirl = Launched.script(folder, CRYSTAL + DYNAMICS + output)) {
            whirl.awaitText(" 50 ");
            assertThat(whirl.signal("TERM")).isEqualTo(143);
            long step = assertContinues(folder, whirl.screen());
            assertThat(folder.resolve("log.lammps"))
                    .content()
                    .contains("for " + step + " steps with 108 atoms", "Interrupted", "Total wall time")
                    .doesNotContain("unreached");
            try (InputStream movie = new GZIPInputStream(Files.newInputStream(folder.resolve("movie.gz")))) {
                assertThat(new String(movie.readAllBytes(), UTF_8)).hasLineCount((int) (step / 10 + 1) * 110);
            }
        }
    }

    /** Follows the advice on the screen for 20 steps, and compares with an unbroken run. Returns the step of the break. */
    static long assertContinues(Path folder, String screen) {
        MatchResult farewell = farewell(screen);
        long step = Long.parseLong(farewell.group(1));
        String name = "interrupted." + step + ".restart", ramp = " upto start 0 stop 10000000";
        assertThat(farewell.group(2)).contains("read_restart " + name + ",").endsWith("run 10000000" + ramp);
        String sequel = DYNAMICS + "run " + (step + 20) + ramp + "\n";
        double[] resumed = Jobs.run(1, "read_restart " + folder.resolve(name) + "\n" + sequel)
                .thermo();
        double[] unbroken = Jobs.run(1, CRYSTAL + sequel).thermo();
        assertThat(Arrays.copyOfRange(resumed, 5, 10))
                .startsWith(step + 20.0)
                .containsExactly(Arrays.copyOfRange(unbroken, 5, 10), within(1e-9));
        return step;
    }

    @Test
    void ctrlCEndsAMinimisationThoughItHasKilledTheReaderOfTheScreen() throws Exception {
        Files.writeString(folder.resolve("in"), CRYSTAL + """
                displace_atoms all random 0.05 0.05 0.05 7
                min_style sd
                min_modify dmax 1e-9
                thermo 1
                minimize 0 0 100000000 100000000
                """);
        // A shell makes the jobs in its background ignore SIGINT, and their children inherit that.
        assumeFalse(Files.readString(Path.of("/proc/self/status")).matches("(?s).*SigIgn:\\s*\\w*[2367abef]\n.*"));
        try (Launched pipe = new Launched(folder, "(\"$@\" -in in; echo $? >code) | cat", "--rescue", "mine.*")) {
            pipe.awaitText(" 20 ");
            List<ProcessHandle> both = pipe.process.descendants().toList();
            for (String program : List.of("/java", "/cat")) {
                for (ProcessHandle process : both) {
                    if (process.info().command().orElse("").endsWith(program)) {
                        Launched.send("INT", process);
                    }
                }
            }
            pipe.exitCode();
        }
        assertThat(folder.resolve("code")).hasContent("130");
        String log = Files.readString(folder.resolve("log.lammps"));
        assertThat(log).contains("Minimization stats", "minimize again");
        assertThat(RestartFile.read(FileNames.latest(folder + "/mine.*")).step())
                .isEqualTo(Long.parseLong(farewell(log).group(1)))
                .isGreaterThan(19);
    }

    @Test
    void aSignalBetweenCommandsSavesTooAndOverwritesNothing() throws Exception {
        Path older = Files.writeString(folder.resolve("interrupted.7.restart"), "the user's");
        try (Launched whirl = new Launched(folder, "exec \"$@\"")) {
            whirl.process
                    .outputWriter()
                    .append(CRYSTAL + DYNAMICS + "run 7\nprint ready\n")
                    .flush();
            whirl.awaitText("\nready");
            whirl.process.outputWriter().append("print half").flush();
            assertThat(whirl.signal("TERM")).isEqualTo(143);
            assertThat(whirl.screen()).doesNotContain("half");
        }
        assertThat(older).hasContent("the user's");
        assertThat(RestartFile.read(folder.resolve("interrupted-2.7.restart")).step())
                .isEqualTo(7);
    }

    @Test
    void afterSigkillAtARandomMomentEveryRestartOpens() throws Exception {
        Random random = new Random(9);
        int rounds = Boolean.getBoolean("whirl.test.thorough") ? 100 : 2;
        // Nearly all the time goes to writing.
        String script = CRYSTAL + "replicate 3 3 3\npair_style none\nfix move all nve\n"
                + "restart 1 state.a state.b\nrestart 1 state.*\nrun 10000000\n";
        for (int round = 0; round < rounds; round++) {
            Path own = Files.createDirectory(folder.resolve("round" + round));
            try (Launched whirl = Launched.script(own, script)) {
                whirl.await(() -> !restarts(own).isEmpty());
                Thread.sleep(random.nextInt(100), random.nextInt(1_000_000));
                whirl.process.destroyForcibly();
                assertThat(whirl.exitCode()).isEqualTo(137);
            }
            assertThat(restarts(own))
                    .map(file -> RestartFile.read(file).system().atomCount())
                    .containsOnly(27 * 108);
        }
    }

    /** {@link MpiScriptTest} has the same with a real signal. */
    @Test
    void oneOfSeveralProcessesStopsAll() {
        Jobs.together(3, world -> {
            Execution execution = Execution.defaults().withBackend(Backend.HOST).withThreads(1);
            try (Simulation simulation = new Simulation(Units.LJ, execution);
                    Interpreter interpreter =
                            new Interpreter(simulation, new Log(_ -> {}, _ -> {}, Log.Echo.NONE), Progress.NONE)) {
                simulation.distribute(world);
                interpreter.rescueTo(folder + "/state");
                simulation.addObserver(Observer.every(5, now -> {
                    if (now.step() == 5 && world.rank() == 2) {
                        interpreter.interrupt(143);
                    }
                }));
                byte[] script = (CRYSTAL + DYNAMICS + "run 1000\n").getBytes(UTF_8);
                assertThat(interpreter.run(new LineReader(new ByteArrayInputStream(script), "in")))
                        .isEqualTo(143);
            }
        });
        Restart saved = RestartFile.read(folder.resolve("state"));
        assertThat(saved.step()).isEqualTo(10);
        assertThat(saved.system().atomCount()).isEqualTo(108);
    }

    private static List<Path> restarts(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toFile().getName().startsWith("state."))
                    .toList();
        }
    }

    private static MatchResult farewell(String screen) {
        List<MatchResult> found = FAREWELL.matcher(screen).results().toList();
        assertThat(found).as(screen).hasSize(1);
        return found.getFirst();
    }
}
