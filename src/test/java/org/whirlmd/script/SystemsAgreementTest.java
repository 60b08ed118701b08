package org.whirlmd.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.whirlmd.script.Scripts.resource;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each script's lines that start with "=" and all files that it writes, against those of LAMMPS (22 Jul 2025). Only the
 * titles of data and dcd files, which name the program, are left out.
 */
class SystemsAgreementTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "regions, -, -",
        "editing-orthogonal, p, block 0 2 0 2 0 2",
        "editing-triclinic, s, prism 0 2 0 2 0 2 0.3 0 0",
        "creation, -, -",
        "data, -, -",
        "dumps, -, -",
        "binary, -, -"
    })
    void wordsAreEqualAndNumbersAgreeToTenDigits(String name, String face, String shape, @TempDir Path folder)
            throws IOException {
        String script = "shell cd " + folder + "\nvariable face index " + face + "\nvariable shape index '" + shape
                + "'\n" + resource("systems/" + name.replaceFirst("-.*", "") + ".in");
        List<String> actual = new ArrayList<>(Scripts.run(script).stream()
                .filter(line -> line.startsWith("="))
                .toList());
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(path -> !path.toString().endsWith(".in"))
                    .sorted()
                    .toList()) {
                actual.add("# " + file.getFileName());
                actual.addAll(lines(file));
            }
        }
        List<String> expected = resource("systems/" + name + ".out").lines().toList();
        for (int line = 0; line < Math.min(actual.size(), expected.size()); line++) {
            LanguageAgreementTest.compare(
                    actual.get(line).replace("=", " = "), expected.get(line).replace("=", " = "), line + 1);
        }
        assertThat(actual).hasSameSizeAs(expected);
    }

    private static List<String> lines(Path file) throws IOException {
        String name = file.toString();
        try (InputStream stream = Files.newInputStream(file)) {
            byte[] bytes = (name.endsWith(".gz") ? new GZIPInputStream(stream) : stream).readAllBytes();
            if (!name.endsWith("bin") && !name.endsWith(".dcd")) {
                return new String(bytes, UTF_8)
                        .lines()
                        .skip(name.endsWith(".data") ? 1 : 0)
                        .toList();
            }
            String digits = HexFormat.of().formatHex(bytes);
            String compared = name.endsWith(".dcd") ? digits.substring(0, 2 * 100) + digits.substring(2 * 260) : digits;
            return Pattern.compile(".{1,64}")
                    .matcher(compared)
                    .results()
                    .map(row -> "x" + row.group())
                    .toList();
        }
    }
}
