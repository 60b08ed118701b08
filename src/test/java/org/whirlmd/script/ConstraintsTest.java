package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.whirlmd.script.Scripts.resource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.util.FastMath;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.whirlmd.model.WhirlException;

/** Constrained bonds, rigid bodies and electric fields in scripts. Semicolons stand for the ends of lines. */
class ConstraintsTest {
    private Path folder = Path.of("");

    @BeforeEach
    void writeData(@TempDir Path temporary) throws IOException {
        folder = temporary;
        Files.writeString(folder.resolve("mixture.data"), resource("constraints/mixture.data"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "constraints/cases.csv", delimiter = '|')
    void followsTheTrajectoryOfLammps(String commands, String expected) {
        assertThat(result(Scripts.run(measured(commands)))).containsExactly(numbers(expected), within(1e-8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fix 2 all shake 1e-4 20 0 | missing its keyword
            fix 2 all shake 1e-4 20 0 b | missing its b value
            fix 2 all shake 1e-4 20 0 b 3 | must be from 1 to 2
            fix 2 all shake -1 20 0 b 1 | The tolerance of constraints
            fix 2 all shake 1e-4 20 0 b 1 mol none | molecule template 'none'
            angle_coeff 1 180; fix 2 all shake 1e-4 20 0 b 1 a 1 | Angle type 1 cannot be constrained
            bond_coeff 1 0; fix 2 all shake 1e-4 20 0 b 1 | Bond type 1 cannot be constrained
            fix 2 all shake 1e-4 20 0 b 1; fix 3 water rattle 1e-4 20 0 b 1 | Atom 1 is held by more than one
            fix 1 all nve; fix 2 all shake 1e-4 20 0 b 1 a 1; run 3; set atom 5 vx 3 vy 2 | atoms 4, 5, 6 cannot be met at step 3
            fix 1 all nve; fix 2 all shake 1e-4 20 0 b 1 2; set atom 56 vx 3 vy 2 | atoms 54, 55, 56, 57 cannot be met at step 0
            """)
    void badInputGetsOneClearError(String commands, String message) {
        assertThatThrownBy(() -> Scripts.run(measured(commands)))
                .isInstanceOf(WhirlException.class)
                .hasMessageContaining("test.in")
                .hasMessageContaining(message);
    }

    private String script(String commands) {
        return "variable data index " + folder.resolve("mixture.data") + "\n" + resource("constraints/setup.in")
                + commands.replace("; ", "\n") + "\n";
    }

    private String measured(String commands) {
        return script(commands) + resource("constraints/measure.in");
    }

    private static double[] result(List<String> screen) {
        return numbers(screen.getLast().substring("RESULT ".length()));
    }

    /** The inverse hyperbolic sine makes a tolerance absolute for small numbers and relative for large ones. */
    private static double[] numbers(String words) {
        return Stream.of(words.trim().split(" +", -1))
                .mapToDouble(Double::parseDouble)
                .map(FastMath::asinh)
                .toArray();
    }
}
