package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.whirlmd.script.Scripts.resource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** Minimisation in scripts. Expected values are those that LAMMPS (22 Jul 2025) printed. */
class MinimizeTest {
    @ParameterizedTest(name = "{0}: {1}")
    @CsvFileSource(resources = "minimize/expected.csv")
    void takesTheSameStepsAsLammps(String system, String commands, String criterion, String counts, String values) {
        List<String> screen = run(system, commands + "; " + print("pe temp xlo lx ly lz xy xz yz"));
        assertThat(screen)
                .contains("  Stopping criterion = " + criterion, "  Iterations, force evaluations = " + counts);
        String energies = screen.get(screen.indexOf("  Energy initial, next-to-last, final = ") + 1);
        double[] actual = numbers(energies + " " + screen.getLast()), expected = numbers(values);
        assertThat(actual).hasSameSizeAs(expected);
        for (int index = 0; index < expected.length; index++) {
            assertThat(actual[index])
                    .as("value %d", index)
                    .isCloseTo(expected[index], within(1e-9 * Math.max(1, Math.abs(expected[index]))));
        }
    }

    @Test
    void theSummaryHasTheSameCharacters() {
        assertThat(run("crystal", "minimize 0 0 7 100"))
                .containsSequence(
                        "  Force two-norm initial, final = 521.40037 5.037316",
                        "  Force max component initial, final = 78.294189 1.0233456",
                        "  Final line search alpha, max atom move = 0.056941412 0.058270746",
                        "  Iterations, force evaluations = 7 14");
    }

    @Test
    void aRelaxingBoxReportsItsWorkAndItsPressure() {
        String commands = "fix 1 all box/relax iso 1 vmax 0.002; " + "minimize 0 0 10 100; ".repeat(2);
        assertThat(numbers(run("crystal", commands + print("f_1 c_1_press")).getLast()))
                .containsExactly(new double[] {-3.46502172377094, 0.911415980054601}, within(1e-9));
    }

    @Test
    void resettingTheReferenceBoxMeetsAStressThatIsNotHydrostatic() {
        String relax = "fix 1 all box/relax x 0.4 y -0.2 z 0.1 xy 0.2 xz 0 yz -0.1 vmax 0.01 nreset 20; "
                + "minimize 0 1e-6 1000 10000; ";
        List<String> screen = run("crystal", relax + print("c_1_press[1] pyy pzz pxy pxz pyz"));
        assertThat(numbers(screen.getLast()))
                .containsExactly(new double[] {0.4, -0.2, 0.1, 0.2, 0, -0.1}, within(1e-6));
    }

    @Test
    void outputAlsoComesAtAnEarlyEndButAveragesAndPrintsDoNot(@TempDir Path folder) throws IOException {
        List<String> screen = run("crystal", """
                thermo 5; dump 1 all custom 5 DIR/dump id fx; restart 10 DIR/restart.*
                fix 1 all ave/time 1 1 1 c_thermo_pe file DIR/average; fix 2 all print 1 tick
                minimize 1e-6 0 100 1000; run 1""".replace("DIR", folder.toString()));
        assertThat(screen.stream().filter(line -> line.matches(" +\\d+  .*")).map(line -> numbers(line)[0]))
                .containsExactly(0.0, 5.0, 10.0, 12.0, 12.0, 13.0);
        assertThat(Files.readString(folder.resolve("dump")).split("ITEM: TIMESTEP\n", -1))
                .extracting(frame -> frame.lines().findFirst().orElse(""))
                .containsExactly("", "0", "5", "10", "12");
        assertThat(folder.resolve("restart.10")).exists();
        assertThat(folder.resolve("restart.12")).exists();
        assertThat(Files.readAllLines(folder.resolve("average")))
                .filteredOn(line -> !line.startsWith("#"))
                .extracting(line -> numbers(line)[0])
                .containsExactly(12.0, 13.0);
        assertThat(screen).filteredOn("tick"::equals).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            crystal | minimize -1 0 10 10                                         | energy tolerance must be
            crystal | minimize 0 0 10                                             | number of force evaluations
            crystal | min_style hftn                                              | hftn
            crystal | min_modify line spin_cubic                                  | spin_cubic
            crystal | min_modify dtgrow 0.5                                       | at least 1
            crystal | fix 1 all box/relax vmax 0.01                               | needs a target
            crystal | fix 1 all box/relax x 0 y 1 couple xy                       | Coupled
            crystal | fix 1 all box/relax iso 0; fix_modify 1 press thermo_press  | press
            crystal | fix 1 all box/relax iso 0; min_style fire; minimize 0 0 1 1 | FIRE cannot relax a box
            overlap | fix 1 all box/relax tri 0                                   | triclinic
            overlap | change_box all boundary p p f; fix 1 all box/relax z 0      | periodic
            plane   | fix 1 all box/relax z 0                                     | 2-D
            overlap | set atom 1*2 x 1 y 1 z 1; minimize 0 0 1 1                  | atom 1 feels a force
            """)
    void refuses(String system, String commands, String message) {
        assertThatThrownBy(() -> run(system, commands)).hasMessageContainingAll("test.in:", message);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            lattice-constant  | Lattice constant = 3.610222 Angstrom; Cohesive energy = 3.394318 eV
            vacancy           | Unrelaxed vacancy energy = 0.866878 eV; Vacancy energy = 0.834316 eV
            elastic-constants | C11 = 152.773 GPa; C12 = 132.483 GPa; C44 = 59.665 GPa
            """)
    void examplesPrintWhatLammpsDoes(String example, String lines, @TempDir Path folder) {
        assertThat(Scripts.run("variable potential index " + folder.resolve("copper") + "\ninclude examples/" + example
                        + ".in"))
                .contains(lines.split("; ", -1));
    }

    private static List<String> run(String system, String commands) {
        return Scripts.run(resource("minimize/" + system + ".in") + commands.replace("; ", "\n"));
    }

    private static String print(String formulas) {
        return "print '" + formulas.replaceAll("\\S+", "\\$($0:%.14g)") + "'";
    }

    private static double[] numbers(String line) {
        return Arrays.stream(line.strip().split(" +", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
