package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.whirlmd.script.Scripts.resource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/**
 * Computes, fixes and thermo output against LAMMPS (22 Jul 2025). A case is a system, {@code common.in} and a script.
 * Its expected text is what LAMMPS gave: the thermo tables, the lines that start with OUT, and each file after its name.
 */
class AnalysisAgreementTest {
    /** With the padding that a sign or fewer digits would change. */
    private static final Pattern NUMBER = Pattern.compile(" *(?<![\\w.])(-?\\d+\\.?\\d*(?:e[-+]\\d+)?) *");

    private static final double TOLERANCE = 1e-9;

    @ParameterizedTest(name = "{1} of {0}")
    @CsvFileSource(resources = "analysis/cases.csv")
    void outputAndFilesAgreeToOnePartInABillion(String system, String script, @TempDir Path folder) throws IOException {
        String text = Stream.of("systems/" + system, "systems/common", script)
                .map(name -> resource("analysis/" + name + ".in"))
                .collect(Collectors.joining());
        List<String> actual = tables(Scripts.run("shell cd \"" + folder + "\"\n" + text));
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                actual.add("== " + file.getFileName());
                actual.addAll(Files.readAllLines(file));
            }
        }
        List<String> expected = resource("analysis/expected/" + system + "-" + script + ".txt")
                .lines()
                .toList();
        for (int line = 0; line < Math.min(actual.size(), expected.size()); line++) {
            assertAgrees(actual.get(line), expected.get(line), line + 1);
        }
        assertThat(actual).hasSameSizeAs(expected);
    }

    private static List<String> tables(List<String> screen) {
        List<String> kept = new ArrayList<>();
        boolean inTable = false;
        for (String line : screen) {
            inTable &= !line.startsWith("Loop time");
            if (inTable || line.startsWith("OUT")) {
                kept.add(line);
            }
            inTable |= line.startsWith("Per MPI rank");
        }
        return kept;
    }

    /** Lines whose numbers have the same digits must be the same to the last blank. */
    private static void assertAgrees(String actual, String expected, int line) {
        List<String> numbers = numbers(actual), reference = numbers(expected);
        if (numbers.equals(reference)) {
            assertThat(actual).as("line %d", line).isEqualTo(expected);
        }
        assertThat(NUMBER.matcher(actual).replaceAll("#"))
                .as("line %d: %s", line, actual)
                .isEqualTo(NUMBER.matcher(expected).replaceAll("#"));
        for (int index = 0; index < reference.size(); index++) {
            double value = Double.parseDouble(reference.get(index));
            assertThat(Double.parseDouble(numbers.get(index)))
                    .as("number %d of line %d: %s", index + 1, line, actual)
                    .isCloseTo(value, within(TOLERANCE * Math.max(1, Math.abs(value))));
        }
    }

    private static List<String> numbers(String line) {
        return NUMBER.matcher(line).results().map(number -> number.group(1)).toList();
    }
}
