package org.whirlmd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final String LIQUID = """
            lattice fcc 0.8
            region cell block 0 2 0 2 0 2
            create_box 1 cell
            create_atoms 1 box
            mass 1 1
            velocity all create 2 1
            pair_style lj/cut 1.6
            pair_coeff 1 1 1 1
            fix newton all nve
            thermo_style custom step temp
            """;

    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private @TempDir Path folder;

    private int run(Path script, Path report) {
        return new Main(InputStream.nullInputStream(), screen, new PrintStream(screen, true, UTF_8), false)
                .run("-in", script.toString(), "-log", "none", "--backend", "host", "--report", report.toString());
    }

    private String report(String name, String script, int status) throws IOException {
        Path page = folder.resolve("report.html");
        assertThat(run(Files.writeString(folder.resolve(name), script), page))
                .as(screen.toString(UTF_8))
                .isEqualTo(status);
        return Files.readString(page);
    }

    private static List<String> matches(String regex, String page) {
        return Pattern.compile(regex)
                .matcher(page)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    @Test
    void showsWhatTheScriptComputedAndLoadsNothing() throws IOException {
        String page = report("in", LIQUID + """
                compute pairs all rdf 20
                compute unused all rdf 20
                compute moved all msd
                fix means all ave/time 10 1 10 c_pairs[*] mode vector
                thermo_style custom step temp c_moved[4] atoms
                thermo 5
                run 20
                """, 0);
        assertThat(matches("<b>(.*?)</b>", page))
                .containsExactly(
                        "The final state",
                        "Temp",
                        "c_moved[4]",
                        "Radial distribution g(r)",
                        "Mean squared displacement",
                        "Time by phase",
                        "The device's share of the atoms");
        assertThat(page)
                .contains(
                        "Finished",
                        "pairs: mean of 3 samples, steps 0 to 20",
                        "moved: 5 samples",
                        "<td>Temp</td><td>2</td>");
        assertThat(matches("(?:src|href)=\"(.{11})", page)).containsOnly("data:image/");
    }

    @Test
    void textFromAScriptStaysText() throws IOException {
        String page = report("<u>&amp;\".in", LIQUID + """
                # </pre><script>alert(1)</script>
                labelmap atom 1 <u>label
                thermo_modify colname temp '"><u>column'
                print "WARNING: <u>warning"
                run 2
                unfix <u>error
                """, 1);
        assertThat(page)
                .doesNotContain("<u>", "<script")
                .contains(
                        "<title>&lt;u&gt;&amp;amp;&quot;.in</title>",
                        "&lt;/pre&gt;&lt;script&gt;",
                        "&lt;u&gt;label: 32",
                        "<b>&quot;&gt;&lt;u&gt;column</b>",
                        "warning>WARNING: &lt;u&gt;warning",
                        "no fix '&lt;u&gt;error'");
    }

    @Test
    void aRunThatFailsKeepsItsCurves() throws IOException {
        String page = report("in", LIQUID + """
                variable breaks equal 1/(step-30)
                thermo_style custom step v_breaks
                thermo 10
                run 100
                """, 1);
        assertThat(page).contains("Failed", "<p class=error>ERROR: ", "steps 0 to 20", "The last known state");
    }

    @Test
    void numbersOfAnySizeGetAChartUnlessTheyOnlyRound() throws IOException {
        String page = report("in", LIQUID + """
                variable rounds equal 1+(step%2)*2.3e-16
                variable huge equal 1.7e308*(2*(step%2)-1)
                variable tiny equal 1e-200*step
                compute single all rdf 1
                thermo_style custom step v_rounds v_huge v_tiny c_single[1][1]
                thermo 1
                run 3
                """, 0);
        assertThat(matches("Chart of (.*?)\"", page)).containsExactly("v_huge", "v_tiny", "Radial distribution g(r)");
    }

    @Test
    void aScriptThatIsRefusedGetsItsReasons() throws IOException {
        assertThat(report("in", "nonsense\n", 1))
                .contains("Failed", "command 'nonsense'")
                .doesNotContain("<img");
    }

    @Test
    void manyRunsStaySmall() throws IOException {
        String page = report("in", "variable i loop 60\nlabel again\n" + LIQUID + """
                print "WARNING: round $i"
                thermo 1
                run 50
                clear
                next i
                jump SELF again
                """, 0);
        assertThat(page)
                .contains(
                        "Of 60 series", "Of 60 runs", "Of 60 messages", "round 60", "<dd>3,000</dd>", "The final state")
                .hasSizeLessThan(600_000);
    }

    @Test
    void aBadNameCostsNoRunAndNoScript() throws IOException {
        Path script = Files.writeString(folder.resolve("in"), LIQUID);
        assertThat(run(script, folder.resolve("nowhere/report.html"))).isOne();
        assertThat(run(script, script)).isOne();
        assertThat(screen.toString(UTF_8))
                .contains("nowhere", "overwrite the script")
                .doesNotContain("Created");
        assertThat(script).hasContent(LIQUID);
    }

    @Test
    void aTerminatedRunOnPlainJavaStillReports() throws IOException, InterruptedException {
        Files.writeString(folder.resolve("in"), LIQUID + "thermo 1000\nrun 1000000000\n");
        Process whirl = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "-in",
                        "in",
                        "--report",
                        "report.html")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        try (BufferedReader lines = whirl.inputReader()) {
            assertThat(lines.lines().takeWhile(line -> !line.matches(" +2000 .*")))
                    .filteredOn(line -> line.contains("--add-modules jdk.incubator.vector"))
                    .hasSize(1);
            whirl.toHandle().destroy();
            lines.transferTo(Writer.nullWriter());
            whirl.waitFor();
        } finally {
            whirl.destroyForcibly();
        }
        assertThat(folder.resolve("report.html")).content(UTF_8).contains("Interrupted", "Chart of Temp", "</html>");
    }
}
