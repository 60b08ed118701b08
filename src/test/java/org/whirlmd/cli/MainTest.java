package org.whirlmd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    private int run(OutputStream screen, boolean terminal, String input, String... args) {
        return new Main(
                        new ByteArrayInputStream(input.getBytes(UTF_8)),
                        screen,
                        new PrintStream(err, true, UTF_8),
                        terminal)
                .run(args);
    }

    @Test
    void theExampleRunsOnATerminal() {
        assertThat(run(
                        out,
                        true,
                        "",
                        "-in",
                        "examples/melt.in",
                        "-log",
                        "none",
                        "-var",
                        "cells",
                        "3",
                        "--backend",
                        "host"))
                .isZero();
        assertThat(out.toString(UTF_8)).contains("Back end: host", "for 2000 steps with 108 atoms", "K after 10 ps");
    }

    @Test
    void variablesOverrideTheScriptAndCommandsReachTheLog(@TempDir Path folder) {
        Path log = folder.resolve("log");
        assertThat(run(
                        out,
                        false,
                        "variable x index 1\nprint $x$y\n",
                        "-v",
                        "x",
                        "-2.5",
                        "7",
                        "-v",
                        "y",
                        "b",
                        "-l",
                        log.toString()))
                .isZero();
        assertThat(out.toString(UTF_8)).contains("\n-2.5b\n").doesNotContain("print");
        assertThat(log).content().contains("print $x$y\nprint -2.5b\n-2.5b\n");
    }

    @Test
    void standardInputCanLoopOverTheValuesOfAnOptionAndQuitWithAStatus() {
        assertThat(run(
                        out,
                        false,
                        "label a\nprint $x\nnext x\njump SELF a\nquit 7\n",
                        "-v",
                        "x",
                        "p",
                        "q",
                        "-l",
                        "none"))
                .isEqualTo(7);
        assertThat(out.toString(UTF_8)).contains("\np\nq\n");
    }

    @Test
    void logAndEchoRedirectWhatFollows(@TempDir Path folder) {
        Path first = folder.resolve("first"), second = folder.resolve("second");
        String script = "echo none\nprint a\nlog %s\nprint b\nlog none\nprint c\nlog %s append\necho both\nprint d\n"
                .formatted(second, second);
        assertThat(run(out, false, script, "-log", first.toString())).isZero();
        assertThat(first).content().endsWith("echo none\na\n");
        assertThat(second).content().startsWith("b\nprint d\nd\nTotal wall time");
        assertThat(out.toString(UTF_8)).contains("\na\nb\nc\nprint d\nd\n");
    }

    @Test
    void theCheckRunsNothingAndKeepsTheLog(@TempDir Path folder) throws IOException {
        Path log = Files.writeString(folder.resolve("log"), "earlier");
        assertThat(run(out, false, "print x file " + log + "\n", "--check", "-log", log.toString()))
                .isZero();
        assertThat(log).hasContent("earlier");
        assertThat(run(out, false, "runn 1\nprintt x\n", "--check", "-screen", "none"))
                .isEqualTo(1);
        assertThat(err.toString(UTF_8).lines())
                .containsExactly(
                        "ERROR: stdin:1: Unknown or unsupported command 'runn'; nearest supported: run",
                        "ERROR: stdin:2: Unknown or unsupported command 'printt'; nearest supported: print");
    }

    @Test
    void theShellCanBeSwitchedOff(@TempDir Path folder) {
        for (String condition : List.of("1", "!$(step)")) {
            String script = "if " + condition + " then 'shell mkdir " + folder.resolve("made") + "'\n";
            assertThat(run(out, false, script, "--no-shell", "-log", "none")).isEqualTo(1);
            assertThat(out.toString(UTF_8)).endsWith("ERROR: stdin:1: The shell command is switched off\n");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void runsCanBeSkipped() {
        assertThat(run(out, false, "clear\nrun 5\nprint at$(step)\n", "-skiprun", "-nocite", "-log", "none"))
                .isZero();
        assertThat(out.toString(UTF_8)).contains("\nat0\n");
    }

    @Test
    void anErrorIsOneLastLine() {
        assertThat(run(out, false, "units lj\nbogus 1\n", "-log", "none")).isEqualTo(1);
        assertThat(out.toString(UTF_8))
                .endsWith("\nERROR: stdin:2: Unknown or unsupported command 'bogus'; nearest supported: box\n");
        assertThat(err.size()).isZero();
    }

    @Test
    void anErrorShowsEvenWithNoScreen() {
        assertThat(run(out, false, "bogus\n", "-log", "none", "-screen", "none"))
                .isEqualTo(1);
        assertThat(err.toString(UTF_8)).startsWith("ERROR: stdin:1: ").hasLineCount(1);
    }

    @Test
    void anUnknownOptionIsAnError() {
        assertThat(run(out, false, "", "-partition", "gpu")).isEqualTo(2);
        assertThat(err.toString(UTF_8))
                .startsWith("ERROR: ")
                .contains("-partition")
                .hasLineCount(1);
    }

    @Test
    void aFailedWriteIsAnError() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        assertThat(run(closed, false, "print x\n", "-log", "none")).isEqualTo(1);
        assertThat(err.toString(UTF_8)).startsWith("ERROR: Cannot write standard output");
    }

    @Test
    void theLogNeverOverwritesTheScript(@TempDir Path folder) throws IOException {
        Path script = Files.writeString(folder.resolve("run.in"), "print x\n");
        assertThat(run(out, false, "", "-in", script.toString(), "-log", script.toString()))
                .isEqualTo(1);
        assertThat(script).hasContent("print x\n");
    }
}
