package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.whirlmd.script.Scripts.resource;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each script's lines that start with "=", against those that LAMMPS (22 Jul 2025) printed for it. */
class LanguageAgreementTest {
    @ParameterizedTest
    @ValueSource(strings = {"formulas", "styles", "flow", "atoms", "runs", "references"})
    void wordsAreEqualAndNumbersAgreeToTenDigits(String name, @TempDir Path folder) {
        List<String> actual = Scripts.run("shell cd " + folder + "\n" + resource("language/" + name + ".in")).stream()
                .filter(line -> line.startsWith("="))
                .toList();
        List<String> expected = resource("language/" + name + ".out").lines().toList();
        for (int line = 0; line < Math.min(actual.size(), expected.size()); line++) {
            compare(actual.get(line), expected.get(line), line + 1);
        }
        assertThat(actual).isNotEmpty().hasSameSizeAs(expected);
    }

    static void compare(String actual, String expected, int line) {
        String[] words = actual.split(" +", -1), reference = expected.split(" +", -1);
        String context = "line " + line + ": '" + actual + "' against '" + expected + "'";
        assertThat(words).as(context).hasSameSizeAs(reference);
        for (int at = 0; at < words.length; at++) {
            if (reference[at].matches("-?[\\d.]+(e[-+]\\d+)?")) {
                double value = Double.parseDouble(reference[at]);
                assertThat(Double.parseDouble(words[at]))
                        .as(context)
                        .isCloseTo(value, within(1e-10 * Math.max(1, Math.abs(value))));
            } else {
                assertThat(words[at]).as(context).isEqualTo(reference[at]);
            }
        }
    }
}
