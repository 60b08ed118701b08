package org.whirlmd.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.whirlmd.Simulation;
import org.whirlmd.model.Units;
import org.whirlmd.model.WhirlException;

/** In these scripts "|" ends a line, and the check cannot know the value of {@code step}, which is 0. */
class CheckTest {
    @TempDir
    Path folder;

    private String script(String lines) {
        return "shell cd " + folder + "\n" + lines.replace('|', '\n');
    }

    @Test
    void findsAnUnknownSubStyleThatLooksLikeAnArgument() {
        assertThatThrownBy(() -> Scripts.run("pair_style hybrid table linear 99 zbl 1 2 snap"))
                .isInstanceOf(ScriptRefusal.class)
                .hasMessageContaining("'snap'");
    }

    @Test
    void aFileThatIsNoScriptIsRefusedBriefly() {
        assertThat(catchThrowableOfType(ScriptRefusal.class, () -> Scripts.run("1 1 0.0 0.0 0.0\n".repeat(5000)))
                        .problems())
                .hasSize(100);
        assertThatThrownBy(() -> Scripts.run("WHIRL RESTART\r\n\0"))
                .hasMessageStartingWith("Line 2 of test.in has a zero byte: the file is binary");
    }

    @Test
    void listsEveryProblemWithItsLineAndTheNearestNameBeforeAnythingRuns() throws IOException {
        Files.writeString(folder.resolve("more.in"), "print a\n\nfix 1 all nvee/gpu\n");
        String script = script("print x file made|variable style index lj/cat|pair_style &|${style} 2.5|include more.in"
                + "|therm 10|include absent.in|print \"${absent}\"");
        assertThat(catchThrowableOfType(ScriptRefusal.class, () -> Scripts.run(script))
                        .problems())
                .map(problem -> problem.replaceAll("/\\S*/", ""))
                .containsExactly(
                        "test.in:4: Unknown or unsupported pair_style style 'lj/cat'; nearest supported: lj/cut",
                        "more.in:3: Unknown or unsupported fix style 'nvee/gpu'; nearest supported: nve",
                        "test.in:7: Unknown or unsupported command 'therm'; nearest supported: thermo",
                        "test.in:8: Cannot read absent.in: No such file or directory",
                        "test.in:9: There is no variable 'absent'");
        assertThat(folder).isDirectoryNotContaining("glob:**made");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if 1 then fly",
                "if \"$(step) > 0\" then fly else swim",
                "variable i loop 2000000000|label a|print $i|next i|jump SELF a|fly",
                "label a|if \"$(step) < 5\" then \"jump SELF a\"|fly",
                "label a|if \"$(step) > 5\" then \"jump SELF b\"|jump SELF a|label b|fly",
                "variable s index lj/cut fly|label a|pair_style $s 2|next s|jump SELF a",
                "variable n equal 2^3|if \"$n == 8\" then fly",
                "shell true|jump SELF a|label a|fly",
                "run 10 every 5 fly",
                "label a|fly|jump SELF a",
                "timestep $(step)|fix $(step) all fly $(step)"
            })
    void refusesWhatCannotReachItsEnd(String lines) {
        assertThatThrownBy(() -> Scripts.run(script(lines)))
                .isInstanceOf(ScriptRefusal.class)
                .hasMessageContaining("nearest supported");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "quit|fly",
                "jump SELF a|fly|label a",
                "variable gpu index 0|if ${gpu} then fly",
                "if $(is_available(fix,fly)) then \"fix 1 all fly\"",
                "variable i loop 3|label a|if \"$i == 3\" then quit|next i|jump SELF a|fly",
                "print \"variable x index 1\" file made.in screen no|include made.in|timestep $x",
                "variable a atom 1|region r block 0 1 0 1 0 1|create_box 1 r|create_atoms 1 single 0 0 0|timestep $(v_a[1])"
            })
    void isSilentAboutWhatIsNeverReached(String lines) {
        assertThat(Scripts.run(script(lines))).noneMatch(line -> line.startsWith("WARNING"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if \"$(step) > 0\" then fly",
                "if \"$(step) == 0\" then quit|fly",
                "if \"$(step) == 0\" then \"jump SELF a\"|fly|label a",
                "variable i loop 100|label a|if \"$i == 100\" then quit|next i|jump SELF a|fly",
                "variable s string fly|if \"$(step) == 0\" then \"variable s string clear\"|$s",
                "shell echo quit > stale.in|include stale.in"
            })
    void warnsOfWhatMayBeAvoided(String lines) throws IOException {
        Files.writeString(folder.resolve("stale.in"), "fly\n");
        assertThat(Scripts.run(script(lines)))
                .singleElement()
                .asString()
                .matches("WARNING: \\S+\\.in:\\d+: .* command 'fly'.*if it gets there\\)");
    }

    @Test
    void manyUnknownBranchesDoNotHideTheLastLine() {
        String branches = IntStream.range(0, 100)
                .mapToObj(n -> "if $(step) then \"variable v" + n + " equal 1\"|")
                .collect(Collectors.joining());
        assertThatThrownBy(() -> Scripts.run(script(branches + "fly"))).isInstanceOf(ScriptRefusal.class);
    }

    @Provide
    Arbitrary<List<String>> statements() {
        return Arbitraries.of(
                        "fly",
                        "quit",
                        "variable x index 0 1",
                        "variable x delete",
                        "variable y equal 1",
                        "variable y equal step",
                        "next x",
                        "if $x then fly",
                        "if $y then fly",
                        "if !$y then quit",
                        "if $(step) then quit else 'variable y equal 0'",
                        "if $x then 'jump SELF end'",
                        "if !$(step) then 'jump SELF end'",
                        "jump SELF end")
                .list()
                .ofMaxSize(7);
    }

    /** A single command is not checked, so the same lines behind an include show what would have happened. */
    @Property(tries = 300, seed = "4")
    void neverRefusesAScriptThatRuns(@ForAll("statements") List<String> statements) throws IOException {
        Path file = Files.createTempFile("check", ".in");
        Files.writeString(
                file, "variable x index 0 1\nvariable y equal 0\n" + String.join("\n", statements) + "\nlabel end\n");
        try (Simulation simulation = new Simulation(Units.LJ);
                Interpreter interpreter =
                        new Interpreter(simulation, new Log(_ -> {}, _ -> {}, Log.Echo.NONE), Progress.NONE)) {
            boolean refused = catchThrowableOfType(ScriptRefusal.class, () -> interpreter.check(file)) != null;
            boolean fails =
                    catchThrowableOfType(WhirlException.class, () -> interpreter.command("include " + file)) != null;
            boolean knowable = statements.stream().noneMatch(line -> line.contains("step"));
            assertThat(refused).isEqualTo(fails && (knowable || refused));
        } finally {
            Files.delete(file);
        }
    }
}
