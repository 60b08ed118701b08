package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.whirlmd.script.Scripts.resource;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Whole scripts against what LAMMPS (22 Jul 2025) printed for them. */
class LammpsAgreementTest {
    @ParameterizedTest(name = "{0} {1}")
    @CsvFileSource(resources = "expected.csv")
    void stateAfter100StepsAgreesToOnePartInABillion(String name, String variant, String expected) {
        String script =
                "variable variant index " + variant + "\n" + resource("cases/" + name + ".in") + resource("measure.in");
        String[] actual = Scripts.run(script).getLast().split(" ", -1);
        String[] reference = expected.split(" ", -1);
        assertThat(actual).hasSize(reference.length + 1);
        for (int index = 0; index < reference.length; index++) {
            assertThat(Double.parseDouble(actual[index + 1]))
                    .as("value %d", index)
                    .isCloseTo(Double.parseDouble(reference[index]), withinPercentage(1e-7));
        }
    }

    @Test
    void thermoTableHasTheSameCharacters() {
        List<String> screen = Scripts.run(resource("cases/melt.in") + "fix 1 all nve\nrun 200");
        assertThat(screen)
                .containsSequence(
                        "   Step          Temp          E_pair         E_mol          TotEng         Press     ",
                        "         0   1.44          -6.7733681      0             -4.6218056     -5.0244179    ",
                        "       200   0.73420114    -5.7267342      0             -4.6297345      0.34340062   ");
        assertThat(screen)
                .anyMatch(line -> line.matches("Loop time of \\S+ on \\d+ procs for 200 steps with 256 atoms"));
        assertThat(screen)
                .anyMatch(line -> line.matches("Performance: \\S+ tau/day, \\S+ timesteps/s, \\S+ [kMG]?atom-step/s"));
    }

    @Test
    void dumpsHaveTheSameCharacters(@TempDir Path folder) {
        Scripts.run("variable folder index " + folder + "\n" + resource("dumps.in"));
        for (String file : List.of("dumps.atom", "dumps.custom", "dumps.xyz")) {
            assertThat(folder.resolve(file)).hasContent(resource(file));
        }
    }
}
