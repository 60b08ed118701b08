package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.whirlmd.Simulation;
import org.whirlmd.engine.Target;
import org.whirlmd.execution.Backend;
import org.whirlmd.execution.Execution;
import org.whirlmd.execution.Precision;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/**
 * Faults that users of other engines have met, as scripts on every back end. The table in docs/trust.md leads from each
 * kind to its test, here or elsewhere. One simulation serves all of a target's tests. A bar ends a line.
 */
@ParameterizedClass(name = "{0}")
@MethodSource("targets")
@SuppressWarnings("NullAway.Init")
class KnownFaultsTest {
    private static final String LIQUID = """
            lattice fcc 0.8442|region cell block 0 4 0 4 0 4|create_box 1 cell|create_atoms 1 box|mass 1 1
            velocity all create 1.2 5|pair_style lj/cut 2.5|pair_coeff * * 1 1|pair_modify shift yes
            group one id 77|group part id <= 90|group rest subtract all part
            """;

    @TempDir
    static Path folder;

    private static Simulation simulation, judge;

    @Parameter
    Target target;

    static Stream<Target> targets() {
        return Target.all().stream().filter(target -> !target.name().equals("host clusters"));
    }

    @BeforeAll
    static void writeFiles() throws IOException {
        PotentialFiles.writeAll(folder);
    }

    @BeforeParameterizedClassInvocation
    static void open(Target target) {
        simulation = new Simulation(Units.LJ, target.execution());
        judge = new Simulation(
                Units.LJ, Execution.defaults().withBackend(Backend.HOST).withPrecision(Precision.DOUBLE));
    }

    @AfterParameterizedClassInvocation
    static void close() {
        simulation.close();
        judge.close();
    }

    @Test
    void cellSmallerThanTwiceTheCutoff() {
        needsKernelsOfItsOwn();
        String crystal = "units metal|lattice %s|region cell block 0 %d 0 %<d 0 %<d|create_box 1 cell"
                + "|create_atoms 1 box|mass 1 1|%s|run 1";
        String copper = "pair_style eam|pair_coeff * * @/Cu.eam";
        double ofCopper = run(judge, crystal.formatted("fcc 3.615", 3, copper)).evaluate("pe/atoms");
        for (int cells : List.of(1, 4)) {
            assertThat(run(crystal.formatted("fcc 3.615", cells, copper)).evaluate("pe/atoms"))
                    .isCloseTo(ofCopper, within(target.tolerance(1e-5, 1e-11)));
            assertThat(run(crystal.formatted("diamond 5.431", cells, "pair_style sw|pair_coeff * * @/Si.sw Si"))
                            .evaluate("pe/atoms"))
                    .isCloseTo(-4.33659999504, within(target.tolerance(1e-5, 1e-11)));
        }
    }

    @Test
    void listsBeyondThirtyTwoBitsOrBeyondMemory() {
        assertThatThrownBy(() -> run(LIQUID + "replicate 20 20 20|pair_style lj/cut 55|pair_coeff * * 1 1|run 1"))
                .isInstanceOf(WhirlException.class)
                .hasMessageMatching(".*The neighbour lists need at least \\d{6,} MiB of memory.*");
    }

    /** {@link PairStylesTest} compares the same cases with LAMMPS. */
    @Test
    void virialWrongForOneStyle() {
        needsKernelsOfItsOwn();
        for (String line : Scripts.resource("potentials/expected.csv").lines().toList()) {
            String[] words = line.split("\\s*;\\s*", -1);
            if (words.length == 4 && !line.startsWith("#")) {
                String script = Scripts.resource("potentials/system.in")
                                .replace("${units}", words[0])
                                .replace("${lattice}", words[1])
                        + "shell cd @|" + words[2] + "|run 1|shell cd "
                        + Path.of("").toAbsolutePath();
                String[] virial = {"pxx", "pyy", "pzz", "pxy", "pxz", "pyz"};
                assertClose(values(run(script), virial), values(run(judge, script), virial), 1e-4, 1e-11, words[2]);
            }
        }
    }

    @Test
    void specialBondWeightsIgnored() {
        needsKernelsOfItsOwn();
        String dimers = """
                atom_style full|region cell block 0 30 0 12 0 12|create_box 1 cell bond/types 1 extra/bond/per/atom 1
                create_atoms 1 single 0.4 1 1|create_atoms 1 single 29.3 1.5 1|create_atoms 1 single 15 1 1
                create_atoms 1 single 16.2 1 1.3|mass 1 1|set group all charge 0.5|bond_style zero|bond_coeff *
                pair_style %s|pair_coeff * * %s|special_bonds lj/coul %s 0 0
                """;
        String bonds = "create_bonds single/bond 1 1 2|create_bonds single/bond 1 3 4|run 1";
        for (String line : List.of(
                "lj/cut 3;1 1",
                "lj/cut/coul/cut 3;1 1",
                "lj/cut/coul/debye 0.5 3;1 1",
                "lj/charmm/coul/charmm 2.5 3;1 1",
                "lj/expand 3;1 1 0.05",
                "lj/smooth/linear 3;1 1",
                "lj96/cut 3;1 1",
                "born 3;2 0.3 1 1 0.5",
                "buck 3;50 0.3 1",
                "buck/coul/cut 3;50 0.3 1",
                "coul/cut 3;",
                "coul/debye 0.5 3;",
                "morse 3;1 2 1",
                "soft 3;2",
                "yukawa 1 3;2",
                "lepton 3;exp(-r)",
                "hybrid/overlay morse 3;morse 1 2 1")) {
            String[] style = line.split(";", -1);
            double[] unbonded = values(run(judge, dimers.formatted(style[0], style[1], 0) + "run 0"), "pe", "fx[1]");
            for (double weight : new double[] {0, 0.5, 1}) {
                assertThat(values(run(dimers.formatted(style[0], style[1], weight) + bonds), "pe", "fx[1]"))
                        .as("%s with weight %s", line, weight)
                        .containsExactly(
                                new double[] {weight * unbonded[0], weight * unbonded[1]},
                                within(target.tolerance(5e-5, 1e-9)));
            }
            assertThat(Math.abs(unbonded[1])).isGreaterThan(0.01);
        }
    }

    @Test
    void hybridSubStyleOnSomeTypes() {
        needsKernelsOfItsOwn();
        String metal = "units metal|lattice fcc 3.6|region cell block 0 3 0 3 0 3|create_box 3 cell|create_atoms 1 box"
                + "|mass * 60|displace_atoms all random 0.05 0.05 0.05 3|";
        String hybrid = "pair_style hybrid eam lj/cut 6 morse 5|pair_coeff 1 1 eam @/Cu.eam"
                + "|pair_coeff 1*2 2 lj/cut 0.1 2.3|pair_coeff * 3 morse 1 1 2|run 1";
        double[] alone = run(judge, metal + "pair_style eam|pair_coeff * * @/Cu.eam|run 1")
                .forces();
        assertClose(run(metal + hybrid).forces(), alone, 5e-5, 1e-11, "no atoms of types 2 and 3");
        String doped = metal + "set atom 1*30 type 2|" + hybrid;
        assertClose(run(doped).forces(), run(judge, doped).forces(), 5e-5, 1e-11, "none of type 3");
    }

    @Test
    void staleStateAfterClear() {
        String block = LIQUID + "fix 1 all nve|run 40";
        double[] first = run(block).velocities();
        run(LIQUID + "pair_coeff * * 2 0.9|change_box all x scale 1.02 remap|fix 1 part nve|timestep 0.002|run 13");
        assertThat(run(block).velocities()).isEqualTo(first);
    }

    @Test
    void missedCopyBetweenRuns() {
        String script = LIQUID + "fix 1 all nve|run 5|set atom 77 vx 3|displace_atoms part move 0.02 0 0.01|run 5"
                + "|velocity rest scale 2|pair_coeff * * 1.1 1|run 5";
        assertClose(run(script).forces(), run(judge, script).forces(), 1e-4, 1e-11, "forces");
    }

    @Test
    void coordinatesFarFromTheOrigin() {
        String far = "change_box all x delta 1e4 1e4 y delta -1e4 -1e4 z delta 1e4 1e4 remap units box|";
        double[] forces = run(LIQUID + "fix 1 all nve|run 30").forces();
        assertClose(run(LIQUID + far + "fix 1 all nve|run 30").forces(), forces, 2e-4, 1e-8, "forces");
        simulation.run(100);
        double energy = simulation.evaluate("etotal");
        simulation.run(500);
        assertThat(simulation.evaluate("etotal")).isCloseTo(energy, within(5e-4));
    }

    /** On a device, the kernels are generated under that locale too. */
    @Test
    void decimalCommaLocale() throws IOException {
        needsKernelsOfItsOwn();
        String script = LIQUID + "fix 1 all nvt temp 1.5 1.5 0.25|run 10|write_data @/data|write_dump all atom @/dump"
                + "|clear|pair_style lj/cut 2.5|read_data @/data|run 1";
        double[] forces;
        try (Simulation plain = new Simulation(Units.LJ, target.execution())) {
            forces = run(plain, script).forces();
        }
        List<String> written =
                List.of(Files.readString(folder.resolve("data")), Files.readString(folder.resolve("dump")));
        Locale usual = Locale.getDefault();
        StringBuilder screen = new StringBuilder();
        Locale.setDefault(Locale.GERMANY);
        try (Simulation german = new Simulation(Units.LJ, target.execution().withVerification(true))) {
            german.setCommandOutput(screen::append);
            assertThat(run(german, script).forces()).isEqualTo(forces);
        } finally {
            Locale.setDefault(usual);
        }
        assertThat(folder.resolve("data")).hasContent(written.get(0));
        assertThat(folder.resolve("dump")).hasContent(written.get(1));
        assertThat(screen).contains("Loop time").doesNotContainPattern("\\d,\\d");
    }

    @Test
    void restartDoesNotContinue() {
        assertContinues("fix 1 all nve");
        needsKernelsOfItsOwn();
        List.of(
                        "fix 1 all nvt temp 1 2 0.2",
                        "fix 1 all npt temp 1 1 0.2 aniso 1 2 1",
                        "fix 1 all nph iso 1 1 1",
                        "fix 1 all nve|fix 2 all langevin 1 2 0.3 5 tally yes",
                        "fix 1 all nve|fix 2 part temp/csvr 1 2 0.3 5|fix 3 rest temp/berendsen 1 1 0.3",
                        "fix 1 all nve|fix 2 all temp/rescale 7 1 2 0 1",
                        "fix 1 rest nve|fix 2 part move wiggle 0.1 NULL 0.05 0.7 units box|fix 3 rest spring/self 2",
                        "fix 1 all nve|fix 2 all deform 1 x erate 0.05",
                        "fix 1 rest nve|fix 2 part rigid/nvt single temp 1 1 0.3")
                .forEach(this::assertContinues);
    }

    private void assertContinues(String fixes) {
        String second = "|run 200 upto start 0 stop 200", first = "|run 100 start 0 stop 200";
        String setup = LIQUID + "timestep 0.001|" + fixes;
        double[] unbroken = run(setup + first + second).velocities();
        run(setup + first + "|write_restart @/state");
        assertClose(run("read_restart @/state|" + fixes + second).velocities(), unbroken, 2e-4, 1e-10, fixes);
    }

    @Test
    void ownRestartFileRefused() {
        needsKernelsOfItsOwn();
        // The atoms on the lower faces drift out, by less than makes them lost.
        run("boundary f f f|" + LIQUID + "fix 1 all nve|restart 3 @/drift.*|run 6");
        double[] forces = simulation.forces();
        assertThat(simulation.evaluate("bound(all,xmin)")).isNegative();
        assertClose(run("read_restart @/drift.3|fix 1 all nve|run 3").forces(), forces, 1e-4, 1e-11, "forces");
    }

    @Test
    void blowUpGoesUnnoticed() {
        assertStops("fix 1 all nve|velocity one set 600 0 0 units box", "step 1: atom 77 moved 3.0");
        assertStops("fix 1 all nve|set atom 3 x 0.1 y 0 z 0", "step 1: atom [13] moved");
        needsKernelsOfItsOwn();
        String kick = "|variable push equal %s*(step==13)|fix 3 one addforce v_push 0 0";
        for (String fixes : List.of("fix 1 all nve", "fix 1 all nvt temp 1 1 0.1")) {
            assertStops(fixes + kick.formatted("1e7"), "step 14: atom 77 moved");
            assertStops(fixes + kick.formatted("1e200"), "step 14: atom 77 .* not a finite number");
        }
        assertStops("fix 1 all nve|variable push equal 1/(36-step)|fix 3 one addforce v_push 0 0", "step 36");
    }

    private static void assertStops(String commands, String message) {
        assertThatThrownBy(() -> run(LIQUID + commands + "|run 50"))
                .as(commands)
                .isInstanceOf(WhirlException.class)
                .hasMessageFindingMatch(message);
    }

    /** A CPU device takes seconds for each set of kernels. */
    private void needsKernelsOfItsOwn() {
        assumeTrue(target.execution().backend() == Backend.HOST || Boolean.getBoolean("whirl.test.thorough"));
    }

    /** The bounds are fractions of the largest value. */
    private void assertClose(double[] actual, double[] expected, double mixed, double inDouble, String what) {
        double largest = Arrays.stream(expected).map(Math::abs).max().orElseThrow();
        assertThat(actual).as(what).containsExactly(expected, within(largest * target.tolerance(mixed, inDouble)));
    }

    private static double[] values(Simulation source, String... formulas) {
        return Stream.of(formulas).mapToDouble(source::evaluate).toArray();
    }

    private static Simulation run(String script) {
        return run(simulation, script);
    }

    private static Simulation run(Simulation runner, String script) {
        runner.allowShell(true);
        runner.command(("clear|" + script).replace('|', '\n').replace("@", folder.toString()));
        return runner;
    }
}
